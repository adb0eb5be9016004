// Search on other pages: the box in the header, and narrowing a long page in place.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shownResults } from "./search-page.js";
import { useKilnSite } from "./search-site.js";

const site = useKilnSite();

const visibleNotes = (page) => page.locator("main .note:visible").evaluateAll((notes) => notes.map((note) => note.id));

test("nothing of search is downloaded until something is typed", async () => {
  const { page, errors } = await site.visit("");
  const downloads = () => site.server.fetched.filter(({ path }) => path.includes("/search/"));
  await page.keyboard.press("/");
  await page.waitForLoadState("networkidle");
  assert.deepEqual(downloads(), []);
  await page.keyboard.type("apps/door");
  assert.equal(await page.inputValue(".site-search input"), "apps/door");
  await page.locator(".site-search [role=status]", { hasText: "0 results" }).waitFor({ state: "attached" });
  assert.notDeepEqual(downloads(), []);
  assert.deepEqual(errors, []);
});

test("the arrow keys walk the results, Escape closes them and Enter opens one", async () => {
  const { page } = await site.visit("guide/");
  const suggest = async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("door");
    await page.locator(".suggestions", { hasText: "2 results" }).waitFor();
  };
  await suggest();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden(".suggestions"));
  await page.reload();
  await suggest();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL("**/releases/2.1.0/#pr-317");
});

test("Enter in the box leads to the search page", async () => {
  const { page } = await site.visit("guide/");
  await page.fill(".site-search input", "door");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/search/?q=door");
  assert.equal((await shownResults(page)).length, 2);
});

test("the box reports a failed fetch, tries again, and fits a phone", async () => {
  const { page } = await site.visit("guide/", { viewport: { width: 360, height: 740 } });
  await page.route("**/index.json", (route) => route.abort(), { times: 1 });
  await page.fill(".site-search input", "menu");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator(".suggestions .note", { hasText: "café" }).waitFor();
  const { x, width } = await page.locator(".suggestions").boundingBox();
  assert.ok(x >= 0 && x + width <= 360);
});

test("a release page narrows by SIG, kind and text, and its URL keeps the choice", async () => {
  const { page, errors } = await site.visit("releases/2.1.0/");
  const all = await visibleNotes(page);
  await page.selectOption(".narrow [name=sig]", "node");
  assert.deepEqual(await visibleNotes(page), ["pr-310", "pr-313", "pr-314", "pr-315"]);
  await page.selectOption(".narrow [name=kind]", "bug");
  await page.fill(".narrow input", "cafe");
  assert.deepEqual(await visibleNotes(page), ["pr-314"]);
  assert.deepEqual(await page.locator("main h2:visible").allTextContents(), ["Bug or Regression"]);
  assert.deepEqual(await page.locator("mark:visible").allTextContents(), ["café"]);

  await page.reload();
  await page.locator(".narrow", { hasText: `1 of ${all.length} notes` }).waitFor();
  await page.evaluate(() => (location.hash = "#pr-311"));
  await page.locator("#pr-311").waitFor();
  assert.deepEqual(await visibleNotes(page), all);
  assert.equal(await page.locator("mark").count(), 0);
  assert.deepEqual(errors, []);
});

test("an index page narrows too", async () => {
  const { page } = await site.visit("sigs/storage/2.1/");
  await page.waitForLoadState("networkidle");
  await page.fill(".narrow input", '"number 7042"');
  assert.equal(await page.locator("main .note:visible").count(), 1);
});

test("narrowing moves nothing as it loads, and is absent without JavaScript", async () => {
  const viewport = { width: 360, height: 740 };
  const top = async (page) => (await page.locator("#pr-310").boundingBox()).y;
  const { page } = await site.visit("releases/2.1.0/", { viewport });
  await page.locator(".narrow option[value=node]").waitFor({ state: "attached" });
  const loaded = await top(page);
  await page.route("**/*.js", (route) => route.abort());
  await page.reload();
  assert.equal(await top(page), loaded);

  const { page: plain } = await site.visit("releases/2.1.0/", { javaScriptEnabled: false });
  assert.ok(await plain.isHidden(".narrow"));
  assert.equal(await plain.locator(".note:visible").count(), 458);
});
