// The search page: what matches, the filters, the URL, the keyboard, and bad networks.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { buildSite, serveFolder, tempFolder } from "./harness.js";
import { openSearch, settled, shownResults } from "./search-page.js";
import { useKilnSite } from "./search-site.js";

const site = useKilnSite();
const BOX = ".search input[name=q]";

/** The PR of each result, or the address of one that is no note. */
async function found(page) {
  return (await shownResults(page)).map(({ url, isNote }) => (isNote ? Number(url.match(/#pr-(\d+)/)[1]) : url));
}

const status = (page) => page.getByRole("status").textContent();

test("queries match by the documented rules, exact spellings first", async () => {
  const { page, errors } = await site.visit("search/");
  const cases = [
    ["DOOR open", [317, 210]],
    ['"open door"', [317]],
    ["doo", [317, 210]],
    ["doo ", []],
    ['"doo" open', []],
    ["--cool-down-delay", [310, 210, 110, 313]],
    ["cool-down-delay", [310, 210, 110, 313]],
    ["coolDownDelay", [310, 210, 110, 313]],
    ["down-delay jitter", [313]],
    ["maxidleseconds", [311]],
    ["idle", [311]],
    ["dle", []],
    ["--port", [312, 317]],
    ['"--port"', [312]],
    ["cafe strasse", [314]],
    ["CAFÉ", [314]],
    ["1.27", [314]],
    ["127", []],
    ["#312", [312]],
    ["@bo-lee", [311, 110]],
    ["内存泄漏", [315]],
    ["泄内", []],
    ["リーク", [315]],
    ["?!", []],
    ["pyrometer", ["/kiln/releases/2.1.0/#highlights"]],
    ["firing", ["/kiln/guide/"]],
    ["damper", ["/kiln/guide/#venting"]],
  ];
  for (const [q, expected] of cases) {
    await page.fill(BOX, q);
    assert.deepEqual(await found(page), expected, q);
  }
  assert.deepEqual(errors, []);
});

test("a result is the note as pages show it, with the matches marked", async () => {
  const { page } = await site.visit("search/?q=idle+311");
  const [result] = await shownResults(page);
  assert.deepEqual(result.marks, ["Idle", "311"]);
  await page.goto(new URL(result.url, site.server.url).href);
  const words = await page.locator(".note:target .note-text").textContent();
  assert.equal(result.text.trim(), `${words}\nFeature #311 @Bo-Lee SIG CLI v2.1.0`);
});

test("long prose is cut down to the part that matches", async () => {
  const { page } = await site.visit("search/?q=pyrometer");
  const [{ text, marks }] = await shownResults(page);
  assert.ok(text.length < 400, text);
  assert.deepEqual(marks, ["pyrometer"]);
});

test("a change is one result, found by any of its wordings, and one note has to pass every filter", async () => {
  const { page } = await site.visit("search/");
  const urls = async (parameters) => {
    await openSearch(page, site.server, parameters);
    return (await shownResults(page)).map(({ url }) => url);
  };
  assert.deepEqual(await urls({ q: "317", sig: "network" }), ["/kiln/releases/2.1.0/#pr-317"]);
  assert.deepEqual(await urls({ q: "hinges" }), ["/kiln/releases/2.1.0-rc.1/#pr-317"]);
  assert.deepEqual(await urls({ q: "317", kind: "feature", from: "2.1.0" }), []);
});

test("HTML in a query, a filter, a note or a page stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const { page, errors } = await site.visit(`search/?${new URLSearchParams({ q: markup })}`);
  assert.ok((await shownResults(page))[0].text.includes(`${markup} in <label> names`));
  assert.equal(await page.inputValue(BOX), markup);
  assert.equal(await page.locator(".search img, .note label").count(), 0);
  await openSearch(page, site.server, { sig: markup, from: markup });
  assert.deepEqual(await page.locator(".search-chosen button").allTextContents(), [`SIG: ${markup}`, `From: ${markup}`]);
  await openSearch(page, site.server, { q: "damper" });
  assert.match((await shownResults(page))[0].text, /<b>vent<\/b>/);
  assert.deepEqual(errors, []);
});

test("filters need no query; different ones are ANDed and repeats ORed", async () => {
  const { page } = await site.visit("search/");
  const cases = [
    ["sig=node&kind=bug", [314, 315]],
    ["sig=cli&sig=network&kind=bug", [316, 317]],
    ["area=kilnctl", [311, 312, 316]],
    ["author=Bo-Lee", [311, 110]],
    ["urgent=1", [310]],
    ["from=v1.9.0&to=2.0", [210, 110]],
    ["to=2.0.0&sort=oldest", [110, 210]],
    ["from=7.7.7", []],
  ];
  for (const [query, expected] of cases) {
    await openSearch(page, site.server, query);
    assert.deepEqual(await found(page), expected, query);
  }
});

test("each value's count is the number of results that ticking it gives", async () => {
  const { page } = await site.visit("search/?kind=bug");
  await settled(page);
  assert.deepEqual(await page.locator("[data-facet=sig] li").allTextContents(), ["Node 2", "CLI 1", "Network 1"]);
  await page.getByRole("checkbox", { name: "Node" }).check();
  assert.deepEqual(await found(page), [314, 315]);
  assert.equal(await page.evaluate(() => document.activeElement.value), "node");
  await page.getByText("Author").click();
  await page.getByRole("checkbox", { name: "cy 2" }).waitFor();
});

test("Back undoes a filter, an order and a typed query, each in one step", async () => {
  const { page } = await site.visit("search/");
  await settled(page);
  await page.locator(BOX).pressSequentially("cool");
  await page.selectOption("[name=sort]", "oldest");
  await settled(page);
  await page.selectOption("[name=from]", "2.0");
  assert.deepEqual(await found(page), [210, 310, 313]);
  assert.equal(new URL(page.url()).search, "?q=cool&from=2.0&sort=oldest");
  await page.goBack();
  assert.deepEqual(await found(page), [110, 210, 310, 313]);
  assert.equal(await page.inputValue("[name=from]"), "");
  await page.goBack();
  assert.equal(await page.inputValue("[name=sort]"), "relevance");
  await page.goBack();
  assert.equal(await page.inputValue(BOX), "");
});

test("more results come on request, and are still there after a visit to one", async () => {
  const { page } = await site.visit("search/?q=shelf");
  const first = await found(page);
  await page.getByRole("button", { name: "Show more results" }).click();
  const more = await found(page);
  assert.ok(more.length > first.length);
  await page.keyboard.press("Enter");
  await page.waitForURL(`**/#pr-${more[first.length]}`);
  await page.goBack();
  assert.deepEqual(await found(page), more);
});

test("a flag in a note leads to its life story", async () => {
  const { page } = await site.visit("releases/2.0.0/");
  await page.getByRole("link", { name: "--cool-down-delay" }).click();
  await page.waitForURL("**/search/**");
  assert.deepEqual(await found(page), [110, 210, 310, 313]);
  const series = await page.$$eval("[data-series]", (items) => items.map((item) => item.dataset.series));
  assert.deepEqual(series, ["1.9", "2.0", "2.1"]);
  await page.goto(`${site.server.url}releases/2.1.0/`);
  await page.getByRole("link", { name: "--port" }).click();
  await page.waitForURL("**/search/**");
  assert.deepEqual(await found(page), [312]);
});

test("no results names the filter to loosen", async () => {
  const { page } = await site.visit("search/?q=menu&sig=node&kind=feature");
  await settled(page);
  assert.equal(await status(page), "0 results Nothing matches with these filters.");
  assert.deepEqual(await page.locator(".search-advice button").allTextContents(), ["Drop the Kind filter: 1 result"]);
  await page.click(".search-advice button");
  assert.deepEqual(await found(page), [314]);
  await openSearch(page, site.server, "q=menu&sig=cli&kind=feature");
  assert.deepEqual(await page.locator(".search-advice button").allTextContents(), ["Drop all filters: 1 result"]);
});

for (const file of ["index.json", "words-*", "rows-*"]) {
  test(`a failed fetch of ${file} says so, in the site's words, and can be retried`, async () => {
    const { page } = await site.visit("");
    await page.route(`**/search/${file}`, (route) => route.abort());
    await openSearch(page, site.server, { q: "menu" });
    assert.match(await status(page), /could not be loaded/);
    await page.unrouteAll();
    await page.getByRole("button", { name: "Once more" }).click();
    assert.deepEqual(await found(page), [314]);
  });
}

test("a slow answer never replaces a newer one", async () => {
  const { page } = await site.visit("search/?q=menu");
  await settled(page);
  const held = new Promise((hold) => page.route("**/search/rows-*", hold));
  await page.fill(BOX, '"number 7300"');
  const route = await held;
  await page.fill(BOX, "menu");
  assert.deepEqual(await found(page), [314]);
  await Promise.all([page.waitForEvent("requestfinished"), route.continue()]);
  await page.evaluate(() => new Promise((done) => requestIdleCallback(done)));
  assert.deepEqual(await found(page), [314]);
});

test("a facet with no values leaves no trace, and a small index is one file", async (t) => {
  const plain = tempFolder({ "CHANGELOG.md": "## 1.1.0\n\n- Quieter fans.\n\n## 1.0.0\n\n- Louder bells.\n" });
  const server = await serveFolder(await buildSite(plain));
  t.after(() => server.close());
  const page = await site.browser.newPage();
  await openSearch(page, server, { q: "bells" });
  assert.equal(await status(page), "1 result");
  assert.doesNotMatch(await page.content(), /\b(SIG|Kind|Area|Author|Package|Urgent)/);
  assert.equal(server.fetched.filter(({ path }) => path.startsWith("/data/")).length, 1);
});

test("the package filter keeps to one package", async (t) => {
  const changelog = (text) => `## 1.0.0\n\n- ${text}\n`;
  const folder = tempFolder({ "fan/CHANGELOG.md": changelog("New blades."), "bell/CHANGELOG.md": changelog("New clapper.") });
  const server = await serveFolder(await buildSite(folder));
  t.after(() => server.close());
  const page = await site.browser.newPage();
  await openSearch(page, server, { q: "new" });
  await page.getByRole("checkbox", { name: "bell 1" }).check();
  assert.deepEqual((await shownResults(page)).map(({ url }) => url.split("#")[0]), ["/releases/bell/1.0.0/"]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`on a phone, ${colorScheme}, nothing scrolls sideways and axe finds no fault`, async () => {
    const viewport = { width: 360, height: 740 };
    const { page } = await site.visit("search/?q=the&from=2.0&sort=oldest", { viewport, colorScheme });
    await page.getByRole("button", { name: "Filters" }).click();
    await page.getByRole("checkbox", { name: "Node" }).waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.evaluate(axe.source);
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
  });
}
