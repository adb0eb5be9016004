// The search boxes under quick fingers: the keyboard, a phone, and Back.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shownResults } from "./search-page.js";
import { useKilnSite } from "./search-site.js";

const site = useKilnSite();
const BOX = ".site-search input";

async function suggesting(path, q, shown, options) {
  const { page } = await site.visit(path, options);
  await page.fill(BOX, q);
  await page.locator(".suggestions", { hasText: shown }).waitFor();
  return page;
}

test("the header's box says what it mended, also to a screen reader", async () => {
  const page = await suggesting("guide/", "jittre", "Showing results for jitter.");
  assert.equal(await page.textContent(".site-search [role=status]"), "1 result Showing results for jitter.");
});

test("typing on a result goes on in the box, and Down reopens what Escape closed", async () => {
  const page = await suggesting("guide/", "doo", "2 results");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("r stays");
  assert.equal(await page.inputValue(BOX), "door stays");
  await page.locator(".suggestions", { hasText: "1 result" }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await page.locator(".suggestions", { hasText: "1 result" }).waitFor();
});

test("results that arrive after Down was pressed keep the focus", async () => {
  const page = await suggesting("guide/", "door", "2 results");
  const held = new Promise((hold) => page.route("**/search/rows-*", hold));
  await page.fill(BOX, '"number 7300"');
  const route = await held;
  await page.keyboard.press("ArrowDown");
  await route.continue();
  await page.locator(".suggestions .note:focus", { hasText: "7300" }).waitFor();
});

test("on a phone the results outlast the keyboard, and a tap elsewhere closes them", async () => {
  const page = await suggesting("guide/", "door", "2 results", { viewport: { width: 360, height: 740 }, hasTouch: true });
  await page.locator(BOX).blur();
  assert.ok(await page.isVisible(".suggestions"));
  await page.touchscreen.tap(3, 700);
  assert.ok(await page.isHidden(".suggestions"));
});

test("a result closes the list even if the page is already at it", async () => {
  const page = await suggesting("releases/2.1.0/#pr-313", "jitter", "1 result");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.ok(await page.isHidden(".suggestions"));
});

test("the search page loses no letter while the browser refuses to change the URL", async () => {
  const { page } = await site.visit("search/");
  await shownResults(page);
  await page.evaluate(() => (history.replaceState = () => {}));
  await page.keyboard.type("jitter");
  assert.deepEqual((await shownResults(page)).map(({ marks }) => marks), [["jitter"]]);
  await page.evaluate(() => delete history.replaceState);
  await page.waitForURL("**/?q=jitter");
});

test("Back from a result, and from the search page, leaves a box that works", async () => {
  const page = await suggesting("guide/", "jitter", "1 result");
  for (const [keys, url] of [[["ArrowDown", "Enter"], "**/#pr-313"], [["Enter"], "**/search/?q=jitter"]]) {
    for (const key of keys) await page.keyboard.press(key);
    await page.waitForURL(url);
    await page.goBack();
    await page.waitForURL("**/guide/");
    await page.fill(BOX, "jitter");
    await page.locator(".suggestions", { hasText: "1 result" }).waitFor();
  }
});
