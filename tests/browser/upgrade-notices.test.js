// Notices, hidden actions, advisories and the reader's place, on the upgrade and security pages.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { collectErrors, launchBrowser, tempFolder } from "./harness.js";
import { compare, publish, settled, visit } from "./upgrade-support.js";

const fixes = Array.from({ length: 90 }, (_, at) => `- Fix rattle ${at} in the ${at % 2 ? "lid" : "spout"}.`);
const CHANGELOG = `## 2.0.1
### Security
- Seal the lid (CVE-2099-0002).

## 2.0.0

This release has breaking changes. See the [guide](https://example.org/guide).

${fixes.join("\n")}
- Kettle is now built with Go 1.22.1

### Removed
- The \`--gas\` flag.

## 1.1.0

This one is mostly about the new whistle.

- Add a whistle.

## 1.0.0
- Compile with Go 1.21.0
`;

let browser, page, errors, site;

before(async () => {
  [browser, site] = await Promise.all([launchBrowser(), publish(tempFolder({ "CHANGELOG.md": CHANGELOG }))]);
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  errors = collectErrors(page);
});

after(async () => {
  site.server.close();
  await browser.close();
  assert.deepEqual(errors, []);
});

test("the page gives what the command gives", async () => {
  const { parts, taken } = await compare(page, site, { from: "v1.0.7-acme-1", to: "2.0" });
  assert.deepEqual(taken, ["v1.0.7-acme-1", "2.0"]);
  assert.deepEqual(Object.keys(parts).sort(), "bug dependencies feature notices required uncategorized unfixed".split(" "));
  // The introduction announces breaks and marks none, so the removal needs action too.
  assert.equal(parts.required.length, 2);
  assert.deepEqual(parts.dependencies, ["Go 1.21.0 1.22.1"]);
  const { names } = await compare(page, site, { from: "1.0.x", to: "latest", options: [["mentions", "kettle --lid open --heat 9"]] });
  assert.deepEqual(names, [["lid"], ["heat"]]);
});

test("what a filter hides is one click away, and the checklist says so", async () => {
  await visit(page, site, "?from=1.0.0&to=2.0.0&mentions=--lid --token abc");
  await page.getByRole("button", { name: "Copy 1 action item" }).click();
  await page.getByText("Copied as Markdown").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(copied.replaceAll(site.server.url, "/").split("\n").filter(Boolean).slice(1), [
    "</upgrade/?from=1.0.0&to=2.0.0&mentions=lid&mentions=token>",
    "Filtered by lid, token. 1 more note needs action outside this filter.",
    "## Action required",
    "- [ ] [2.0.0](/releases/2.0.0/): This release has breaking changes. See the guide. <https://example.org/guide>",
    "## Notices",
    "- [ ] [1.1.0](/releases/1.1.0/): This one is mostly about the new whistle.",
  ]);
  assert.equal(await page.getByText("The --gas flag").isVisible(), false);
  await page.getByRole("link", { name: "1 more note needs action" }).click();
  await page.getByText("The --gas flag").waitFor();
});

test("a change of filter keeps the reader's place", async () => {
  await visit(page, site, "?from=1.0.0&to=2.0.0");
  await page.getByText("Narrow it down").click();
  await page.getByLabel("Your flags").fill("lid");
  await page.getByText("Names found").waitFor();
  await page.getByText("Fix rattle 41 in the lid").evaluate((one) => one.scrollIntoView({ behavior: "instant" }));
  const firstInView = () =>
    page.locator(".note:has-text('in the lid')").evaluateAll((notes) => {
      const first = notes.find((one) => one.getBoundingClientRect().bottom > 0);
      return [first.textContent, Math.round(first.getBoundingClientRect().top / 4)];
    });
  const place = await firstInView();
  await page.getByRole("button", { name: "Clear the filters" }).evaluate((button) => button.click());
  await page.getByText("Fix rattle 42 in the spout").waitFor();
  await settled(page);
  assert.deepEqual(await firstInView(), place);
});

test("the security page tells what affects a version", async () => {
  await page.goto(`${site.server.url}security/`);
  const ask = async (version, answer) => {
    await page.getByLabel("What affects my version?").fill(version);
    await page.getByRole("button", { name: "Check" }).click();
    await page.getByText(answer).waitFor();
    return page.locator(".affects .upgrade-remedy").allTextContents();
  };
  assert.deepEqual(await ask("v1.1.0-acme", "for 1.1.0. 1 advisory affects 1.1.0."), ["no fix in this series; fixed in 2.0.1"]);
  assert.deepEqual(await ask("2.0.0", "1 advisory affects 2.0.0."), ["fixed in 2.0.1"]);
  assert.deepEqual(await ask("2.0.1", "No advisory in this changelog affects 2.0.1."), []);
  assert.deepEqual(await ask("<b>", "There is no release “<b>”"), []);
  await page.goBack();
  await page.getByText("No advisory in this changelog").waitFor();
});
