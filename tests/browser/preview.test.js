// `changebook serve` as a writer sees it: files change, and open tabs follow.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { collectErrors, launchBrowser, startPreview, tempFolder, writeFiles } from "./harness.js";

const CHANGELOG = "content/CHANGELOG-1.1.md";

/** One release whose notes all belong to SIG Node. */
function release(version, ...notes) {
  const item = (note, index) => {
    const pr = `${version.replaceAll(".", "")}${index}`;
    return `- ${note} ([#${pr}](https://example.org/acme/kettle/pull/${pr}), [@ada](https://example.org/ada)) [SIG Node]`;
  };
  return `# v${version}\n\n## Changes by Kind\n\n### Feature\n\n${notes.map(item).join("\n")}\n`;
}

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Serves a small site under a base path until the test ends. */
async function preview(t, files = {}) {
  const folder = tempFolder({
    "site.toml": 'title = "Kettle"\nbase_url = "https://me.example.org/kettle"\n',
    "content/CHANGELOG-1.0.md": release("1.0.0", "Boils water."),
    [CHANGELOG]: release("1.1.0", "Whistles when done."),
    ...files,
  });
  const server = await startPreview(folder);
  const context = await browser.newContext();
  t.after(() => Promise.all([context.close(), server.close()]));
  return {
    folder,
    server,
    context,
    save: (name, text) => writeFiles(folder, { [name]: text }),
    remove: (name) => fs.rmSync(path.join(folder, name)),
    async open(route) {
      const page = await context.newPage();
      await page.goto(server.url + route);
      return page;
    },
  };
}

const shows = (page, text) => page.getByText(text).first().waitFor();

test("an edited note appears, and the page keeps its scroll position", async (t) => {
  const notes = Array.from({ length: 80 }, (_, index) => `Note number ${index}.`);
  const site = await preview(t, { [CHANGELOG]: release("1.1.0", ...notes) });
  const page = await site.open("releases/1.1.0/#pr-1102");
  await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));

  site.save(CHANGELOG, release("1.1.0", ...notes, "Glows blue."));
  await shows(page, "Glows blue.");
  await page.waitForFunction(() => Math.abs(scrollY - 1500) < 2);
});

for (const [what, name, broken] of [
  ["a template that does not parse", "templates/release.html", "\n{% if %}"],
  ["a template that fails as it renders", "templates/release.html", "\n{{ only_found.when_rendering }}"],
  ["a broken site.toml", "site.toml", '\n"<b>titel</b>" = "Kettle"'],
]) {
  test(`${what} shows an overlay over the last good page until it is mended`, async (t) => {
    const site = await preview(t, { "templates/release.html": '{% extends "builtin/release.html" %}' });
    const good = fs.readFileSync(path.join(site.folder, name));
    const page = await site.open("releases/1.1.0/");
    const overlay = page.locator("#changebook-error");

    site.save(name, broken);
    await overlay.getByText(`${name}:2`).first().waitFor();
    assert.notEqual(await overlay.locator("p").textContent(), "");
    assert.equal(await overlay.locator("b").count(), 0);
    await shows(page, "Whistles when done.");

    site.save(name, good);
    site.save(CHANGELOG, release("1.1.0", "Mended."));
    await shows(page, "Mended.");
    await overlay.waitFor({ state: "detached" });
  });
}

test("a deleted release leaves its SIG's page", async (t) => {
  const site = await preview(t);
  const page = await site.open("sigs/node/");
  await shows(page, "Whistles when done.");

  site.remove(CHANGELOG);
  await page.getByText("Whistles when done.").waitFor({ state: "detached" });
  await shows(page, "Boils water.");
  assert.equal(await page.locator('a[href*="/releases/1.1.0/"]').count(), 0);
});

test("a stylesheet changes without a reload", async (t) => {
  const site = await preview(t, { "static/style.css": "body { color: rgb(1, 1, 1) }" });
  const page = await site.open("");
  const stylesheets = () => page.locator("link[rel=stylesheet]").count();
  const count = await stylesheets();
  await page.evaluate(() => (window.sameDocument = true));

  for (const colour of ["rgb(2, 2, 2)", "rgb(3, 3, 3)"]) {
    site.save("static/style.css", `body { color: ${colour} }`);
    await page.waitForFunction((wanted) => getComputedStyle(document.body).color === wanted, colour);
  }
  assert.equal(await page.evaluate(() => window.sameDocument), true);
  await page.locator("link[rel=stylesheet]").nth(count).waitFor({ state: "detached" });
  assert.equal(await stylesheets(), count);
});

test("warnings can be read in the page, under a strict content security policy", async (t) => {
  const site = await preview(t);
  await site.context.route("**/releases/1.1.0/", async (route) => {
    const response = await route.fetch();
    const headers = { ...response.headers(), "content-security-policy": "default-src 'self'" };
    await route.fulfill({ response, headers });
  });
  const page = await site.context.newPage();
  const errors = collectErrors(page);
  await page.goto(`${site.server.url}releases/1.1.0/`);

  site.save(CHANGELOG, `${release("1.1.0", "Whistles.")}\n\`\`\`\nnever closed\n`);
  const warnings = page.locator("#changebook-warnings");
  await warnings.getByText("1 warning").click();
  await warnings.getByText("CHANGELOG-1.1.md:9 [unclosed-fence]").waitFor();
  assert.equal(await warnings.evaluate((panel) => getComputedStyle(panel).position), "fixed");
  assert.deepEqual(errors, []);
});

test("a tab reconnects after a restart", async (t) => {
  const site = await preview(t);
  const page = await site.open("releases/1.1.0/");
  await site.server.close();
  await page.waitForEvent("requestfailed");

  site.save(CHANGELOG, release("1.1.0", "Saved while it was away."));
  const restarted = await startPreview(site.folder, { port: site.server.port });
  t.after(() => restarted.close());
  await shows(page, "Saved while it was away.");
});

test("ten open tabs all follow, and block nothing", async (t) => {
  const site = await preview(t);
  const tabs = await Promise.all(Array.from({ length: 10 }, () => site.open("releases/1.1.0/")));

  site.save(CHANGELOG, release("1.1.0", "Seen by all."));
  await Promise.all(tabs.map((page) => shows(page, "Seen by all.")));
  await shows(await site.open("sigs/node/"), "Seen by all.");
});
