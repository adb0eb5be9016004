// Docs pages: tabs, the copy button and the navigation, with and without scripts.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import axe from "axe-core";
import { HtmlValidate } from "html-validate";

import { buildSite, collectErrors, launchBrowser, serveFolder, tempFolder } from "./harness.js";

const tabs = (step) => `=== "Gas"\n    ${step} the flame.\n=== "Electric"\n    ## ${step} switch\n\nThen wait.\n`;
const admonitions = ["note", "tip", "example", "warning", "danger", "quote"].map((kind) => `!!! ${kind}\n    \`Hot\`\n`);
const FILES = {
  "site.toml": 'docs_config = "mkdocs.yml"\nrepository = "https://github.com/me/kettle"',
  "mkdocs.yml": "nav:\n- Use: [use/index.md, use/boil.md]\n- Care: [descale.md]",
  "docs/use/index.md": `# Use\n${tabs("Find")}`,
  "docs/use/boil.md": ["# Boil", tabs("Light"), tabs("Stop"), '```sh title="a.sh"\nboil --now\n```', ...admonitions].join("\n"),
  "docs/descale.md": "# Descale",
};
const PHONE = { colorScheme: "dark", viewport: { width: 360, height: 740 } };

let browser, site;
before(async () => {
  browser = await launchBrowser();
  site = await serveFolder(await buildSite(tempFolder(FILES)), { headers: { "content-security-policy": "default-src 'self'" } });
});
after(() => (site.close(), browser.close()));

async function open(t, route, options = {}) {
  const page = await browser.newPage(options);
  const errors = collectErrors(page);
  t.after(() => (assert.deepEqual(errors, []), page.close()));
  await page.goto(site.url + route);
  return page;
}

const chosen = (page) => page.getByRole("tab", { selected: true }).allTextContents();

test("a tab that is chosen once is chosen everywhere", async (t) => {
  const page = await open(t, "use/boil/");
  assert.deepEqual(await chosen(page), ["Gas", "Gas"]);
  await page.getByRole("tab").first().press("ArrowRight");
  assert.deepEqual(await chosen(page), ["Electric", "Electric"]);
  assert.equal(await page.getByText("Light the flame.").isVisible(), false);
  await page.goto(`${site.url}use/`);
  assert.deepEqual(await chosen(page), ["Electric"]);
});

test("a link into a tab opens it", async (t) => {
  assert.deepEqual(await chosen(await open(t, "use/boil/#stop-switch")), ["Gas", "Electric"]);
});

test("code can be copied", async (t) => {
  const page = await open(t, "use/boil/", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "boil --now");
});

test("on a phone without scripts the text comes first, and the menu reaches every page", async (t) => {
  const page = await open(t, "use/boil/", { ...PHONE, javaScriptEnabled: false });
  assert.equal(await page.locator(".doc-tab:visible").count(), 4);
  assert.equal(await page.locator(".tree").isVisible(), false);
  await page.getByRole("button", { name: "Docs menu" }).click();
  assert.deepEqual(await page.locator(".tree a:visible").allTextContents(), ["Use", "Boil"]);
  await page.locator(".tree summary", { hasText: "Care" }).click();
  await page.locator(".tree a", { hasText: "Descale" }).click();
  await page.waitForURL("**/descale/");
});

test("a page is valid and accessible", async (t) => {
  const html = await (await fetch(`${site.url}use/boil/`)).text();
  const { results } = await new HtmlValidate({ root: true, extends: ["html-validate:standard"] }).validateString(html);
  assert.deepEqual(results.flatMap(({ messages }) => messages.map(({ message }) => message)), []);
  for (const screen of [{}, PHONE]) {
    const page = await open(t, "use/boil/", screen);
    await page.evaluate(axe.source);
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await page.evaluate((tags) => window.axe.run({ runOnly: tags, preload: false }), runOnly);
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  }
});
