// The upgrade page in a reader's hands.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";

import axe from "axe-core";

import { launchBrowser, tempFolder } from "./harness.js";
import { LINEAR, MONOREPO, compare, publish, settled, visit } from "./upgrade-support.js";

let browser, page, linear, monorepo;

before(async () => {
  browser = await launchBrowser();
  [linear, monorepo] = await Promise.all([LINEAR, MONOREPO].map((files) => publish(tempFolder(files))));
});

beforeEach(async () => {
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
});

afterEach(() => page.close());

after(async () => {
  linear.server.close();
  monorepo.server.close();
  await browser.close();
});

const titled = (name) => page.getByRole("heading", { name, exact: true }).waitFor();
const search = () => new URL(page.url()).search;
const notes = () => page.locator(".upgrade-part:not(#outside) .note-text").allTextContents();
const announced = () => page.locator(".upgrade [role=status]").textContent();

test("a version that the URL leaves out has a default", async () => {
  for (const [query, title] of [
    ["", "Upgrade from 1.1.2 to 2.0.0."],
    ["?from=v1.0", "Upgrade from 1.0.0 to 2.0.0."],
    ["?to=1.1.1", "Upgrade from 1.1.0 to 1.1.1."],
  ]) {
    await visit(page, linear, query);
    assert.ok((await announced()).startsWith(title), await announced());
  }
});

test("each choice is in the URL, and Back undoes it", async () => {
  await visit(page, linear, "?from=1.0.0&to=1.1.0");
  await page.getByLabel("You want", { exact: true }).selectOption("2.0.0");
  await titled("Upgrade from 1.0.0 to 2.0.0");
  await page.getByRole("button", { name: "Swap" }).click();
  await titled("Downgrade from 2.0.0 to 1.0.0");
  assert.equal(search(), "?from=2.0.0&to=1.0.0");
  await page.goBack();
  await page.goBack();
  await titled("Upgrade from 1.0.0 to 1.1.0");
  assert.equal(await page.getByLabel("You want", { exact: true }).inputValue(), "1.1.0");
  assert.equal(await announced(), "Upgrade from 1.0.0 to 1.1.0. 1 note.");
});

const typed = (end) => page.getByRole("textbox", { name: end });

async function enter(end, version) {
  await typed(end).fill(version);
  await typed(end).press("Enter");
}

test("a version can be typed or pasted", async () => {
  await visit(page, linear, "?from=1.0.0&to=1.1.0");
  await enter("You want", "2.x");
  await titled("Upgrade from 1.0.0 to 2.0.0");
  await enter("You have", " v1.1.1-eks-1 ");
  await titled("Upgrade from 1.1.1 to 2.0.0");
  assert.equal(search(), "?from=v1.1.1-eks-1&to=2.x");
  assert.equal(await page.getByLabel("You have", { exact: true }).inputValue(), "1.1.1");
  assert.match(await page.locator(".upgrade-taken").textContent(), /Took “v1.1.1-eks-1” for 1.1.1/);

  await enter("You want", "9.9");
  await page.locator(".upgrade-report").getByText("There is no release “9.9”").waitFor();
  await page.goBack();
  await titled("Upgrade from 1.1.1 to 2.0.0");
  assert.equal(await typed("You want").inputValue(), "2.x");
  await page.getByLabel("You want", { exact: true }).selectOption("1.1.2");
  await titled("Upgrade from 1.1.1 to 1.1.2");
  assert.equal(await typed("You want").inputValue(), "");
});

test("a start older than the changelog covers all of it, and says so", async () => {
  for (const from of ["v0.9.1", "0.x"]) {
    const { releases } = await compare(page, linear, { from, to: "1.1.0" });
    assert.deepEqual(releases, ["1.0.0", "1.1.0"]);
    assert.ok((await announced()).startsWith(`Upgrade from ${from} to 1.1.0. This changelog starts at 1.0.0.`));
  }
});

test("a notice names the releases that repeat it", async () => {
  const release = (version) => `## ${version}\nThis alpha has breaking changes.\n\n- Polish ${version}.\n\n`;
  const site = await publish(tempFolder({ "CHANGELOG.md": ["2.0.0-a3", "2.0.0-a2", "2.0.0-a1", "1.0.0"].map(release).join("") }));
  await visit(page, site, "?from=1.0.0&to=2.0.0-a3");
  site.server.close();
  assert.deepEqual(await page.locator(".upgrade-source .quiet").allTextContents(), ["repeated in 2.0.0-a2, 2.0.0-a3"]);
});

test("a typed tag chooses its package", async () => {
  await visit(page, monorepo, "?package=glass");
  await enter("You have", "wick-v3.0.0");
  await titled("Upgrade from wick 3.0.0 to 3.1.0");
});

test("filters narrow the report, and only names from a paste reach the URL", async () => {
  await visit(page, linear, "?from=1.0.0&to=2.0.0");
  await page.getByText("Narrow it down").click();
  assert.deepEqual(await page.locator(".upgrade-facet summary").allInnerTexts(), ["Kind"]);
  const pasted = "- --oil=secret\n- --feature-gates=Smoke=true,Fog=false\nlength=Long";
  await page.getByLabel("Your flags").fill(pasted);
  await page.getByText("2 of 6 notes match").first().waitFor();
  assert.deepEqual(await notes(), ["The Smoke feature gate.", "The --oil flag."]);
  assert.equal(await page.getByLabel("Your flags").inputValue(), pasted);
  assert.equal(new URLSearchParams(search()).getAll("mentions").join(), "oil,feature-gates,Smoke,Fog");

  await page.locator(".upgrade-facet summary").click();
  await page.getByRole("checkbox", { name: "Feature 1" }).check();
  await page.getByText("1 of 6 notes matches").first().waitFor();
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await settled(page);
  assert.equal(search(), "?from=1.0.0&to=2.0.0");
  assert.equal(await page.getByLabel("Your flags").inputValue(), "");
  assert.equal((await notes()).length, 6);
});

test("a filter that the site does not have is named, as text", async () => {
  await visit(page, linear, "?from=1.0.0&to=2.0.0&sig=<b>x</b>");
  assert.match(await page.locator(".upgrade-matches").textContent(), /^0 of 6 .* filed under “<b>x<\/b>”/);
});

test("the action items are copied as a checklist in which text stays text", async () => {
  await visit(page, linear, "?from=1.1.1&to=2.0.0");
  await page.getByRole("button", { name: "Copy 3 action items" }).click();
  await page.getByText("Copied as Markdown").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const lines = copied.replaceAll(linear.server.url, "/").replace(/#[-\w]+\)/g, ")").split("\n");
  assert.deepEqual(lines.filter(Boolean), [
    "# Upgrade from 1.1.1 to 2.0.0",
    "</upgrade/?from=1.1.1&to=2.0.0>",
    "## Action required",
    "- [ ] [2.0.0](/releases/2.0.0/): Rename --wick to --wick-length, so \\[x\\] stars and \\<b\\> need no quoting.",
    "## Removals",
    "- [ ] [2.0.0](/releases/2.0.0/): The Candle API.",
    "## Deprecations",
    "- [ ] [2.0.0-rc.1](/releases/2.0.0-rc.1/): The Smoke feature gate.",
  ]);
});

test("without a clipboard the checklist is shown to copy by hand", async () => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await visit(page, linear, "?from=1.1.1&to=2.0.0");
  await page.getByRole("button", { name: "Copy 3 action items" }).click();
  assert.match(await page.getByRole("textbox", { name: "The checklist" }).inputValue(), /^# Upgrade from/);
});

test("an unknown version gets the nearest ones", async () => {
  await visit(page, linear, "?from=1.0.0&to=1.1.7");
  assert.match(await announced(), /no release “1\.1\.7”/);
  assert.deepEqual(await page.locator(".notice a").allTextContents(), ["1.1.0", "1.1.1", "1.1.2", "2.0.0"]);
  await page.getByRole("link", { name: "1.1.2" }).click();
  await titled("Upgrade from 1.0.0 to 1.1.2");
});

test("a monorepo has a package picker", async () => {
  await visit(page, monorepo, "?package=frame");
  assert.match(await announced(), /no package “frame”/);
  assert.deepEqual(await page.getByLabel("Package").locator("option").allTextContents(), ["glass", "wick"]);
  await page.getByLabel("Package").selectOption("wick");
  await titled("Upgrade from wick 3.0.0 to 3.1.0");
  assert.equal(search(), "?package=wick");
  assert.deepEqual(await notes(), ["Braid the cotton."]);
});

for (const file of ["index-*.json", "notes-*.bin"]) {
  test(`a failure to fetch ${file} says so and can be retried`, async () => {
    await page.route(`**/upgrade/${file}`, (route) => route.fulfill({ status: 503 }), { times: 1 });
    await visit(page, linear, "?from=1.0.0&to=1.1.0");
    assert.match(await announced(), /could not be loaded/);
    await page.getByRole("button", { name: "Try again" }).click();
    await titled("Upgrade from 1.0.0 to 1.1.0");
    assert.ok(await page.evaluate(() => document.activeElement.matches(".upgrade-report")));
  });
}

test("a slow answer never replaces a newer one", async () => {
  const held = new Promise((hold) => page.route("**/upgrade/notes-*.bin", hold, { times: 1 }));
  await page.goto(monorepo.upgradeUrl("?package=glass"));
  const slow = await held;
  await page.getByLabel("Package").selectOption("wick");
  await titled("Upgrade from wick 3.0.0 to 3.1.0");
  await Promise.all([page.waitForEvent("requestfinished", (request) => request === slow.request()), slow.continue()]);
  await page.evaluate(() => new Promise((resume) => requestIdleCallback(resume)));
  assert.deepEqual(await notes(), ["Braid the cotton."]);
});

test("without JavaScript the page points to the command", async () => {
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(linear.upgradeUrl());
  assert.match(await plain.locator("main").innerText(), /changebook upgrade FROM TO/);
  assert.equal(await plain.locator(".upgrade-form").isVisible(), false);
});

test("axe finds no violation, light or dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const query of ["?from=1.1.2&to=2.0.0", "?from=1.0.0&kind=bug", "?to=7"]) {
      await visit(page, linear, query);
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await page.evaluate(axe.source);
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
      const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], `${colorScheme} ${query}`);
    }
  }
});
