// What search finds below the exact matches, and in their place when there are none.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stemOf } from "../../static/js/search/stem.js";
import { buildSite, serveFolder, tempFolder } from "./harness.js";
import { openSearch, shownResults } from "./search-page.js";
import { useKilnSite } from "./search-site.js";

const site = useKilnSite();

/** Each case is a query, the PRs that it finds in order, and what the page says that it did. */
async function assertFinds(cases) {
  const { page, errors } = await site.visit("search/");
  for (const [q, expected, said = ""] of cases) {
    await page.fill(".search input[name=q]", q);
    const found = (await shownResults(page)).map(({ url }) => Number(url.match(/#pr-(\d+)/)?.[1]) || url);
    assert.deepEqual([found, await page.textContent(".search-corrected")], [expected, said], q);
  }
  assert.deepEqual(errors, []);
}

/** A page that shows the search of a site of its own. */
async function searchOf(t, files, parameters) {
  const server = await serveFolder(await buildSite(tempFolder(files)));
  t.after(server.close);
  const page = await site.browser.newPage();
  await openSearch(page, server, parameters);
  return page;
}

test("the forms of a word share a stem, and other words do not", () => {
  const families = [
    "evict evicts evicted evicting eviction evictions",
    "add adds added adding",
    "ad ads",
    "policy policies",
    "hope hoped hoping",
    "hop hopped hopping",
    "remove removed removal",
    "deprecate deprecated deprecation",
    "initialize initialized initialization",
    "control controlled controller",
    "proceed proceeds proceeded",
    "status statuses",
    "crd crds",
    "dns",
    "general generally",
    "generate generator",
  ].map((family) => [...new Set(family.split(" ").map(stemOf))]);
  assert.deepEqual(families.filter((stems) => stems.length > 1), []);
  assert.equal(new Set(families.flat()).size, families.length);
});

test("other forms of a word come below the exact one, even a form that the site never uses", () =>
  assertFinds([
    ["deprecation cool", [210]],
    ["removing", [310]],
    ["timers", [311]],
    ["doors opened", [317, 210]],
    ["flags ", [310, 312]],
    ["setting ", [110]],
    ['"doors"', []],
    ['"--ports"', []],
    ["--cool-down-delays", []],
  ]));

test("a newer note with another form is below an older exact one, and its form is marked", async (t) => {
  const changelog = "## 2.0.0\n\n- Pods are evicted.\n\n## 1.0.0\n\n- Stop evicting nodes.\n";
  const page = await searchOf(t, { "CHANGELOG.md": changelog }, { q: "evicting" });
  assert.deepEqual((await shownResults(page)).map(({ marks }) => marks), [["evicting"], ["evicted"]]);
});

test("a word that finds nothing is mended, unless it is short, a name or quoted", () =>
  assertFinds([
    ["jittre", [313], "Showing results for jitter."],
    ["hitter tests", [313], "Showing results for jitter tests."],
    ["maxIdelSecnds", [311], "Showing results for maxIdleSeconds."],
    ["pirometre", ["/kiln/releases/2.1.0/#highlights"], "Showing results for pyrometer."],
    ["closed poor", [317], "Showing results for closed door."],
    ["dor", []],
    ['"jittre"', []],
    ["--jittre", []],
    ["@anna", []],
    ["1.28", []],
  ]));

test("words that find nothing together lose the least useful, and the page says which", () =>
  assertFinds([
    ["jitter zebra", [313], "Showing results for jitter. Left out: zebra"],
    ["shelf jitter", [313], "Showing results for jitter. Left out: shelf"],
    ["how do I stop the jitter", [313], "Showing results for jitter. Left out: how do I stop the"],
    ["jittre zebra", [313], "Showing results for jitter. Left out: zebra"],
    ['"open door" pyrometer', [317], 'Showing results for "open door". Left out: pyrometer'],
    ['"door open" jitter', []],
    ["--no-such-flag jitter", []],
    ["the zebra", []],
  ]));

test("filters that leave nothing change no word", async () => {
  const { page } = await site.visit("search/?q=door+open&sig=cli");
  assert.deepEqual(await shownResults(page), []);
  assert.equal(await page.textContent(".search-corrected"), "");
});

test("what people paste works", () =>
  assertFinds([
    ["https://example.org/acme/kiln/pull/312", [312]],
    ["https://example.org/acme/kiln/pull/312/files#diff-1", [312]],
    ["https://example.org/acme/sub/kiln/-/merge_requests/312", [312]],
    ["acme/kiln#312", [312]],
    ["https://example.org/acme/kiln/pull/31", []],
    ["--cool-down-delay=5m30s", [310, 210, 110, 313]],
    ['`--cool-down-delay="x y"`', [310, 210, 110, 313]],
    ["--cool-down-delay=door", [210, 310, 110, 313]],
    [
      'E0412 12:00:01 kiln.go:88] "Closed port stalls" err="timeout"',
      [317],
      "Showing results for Closed port stalls. Left out: E0412 12 00 01 err timeout",
    ],
  ]));

test("a SIG's, kind's or area's name is a word of its notes", () =>
  assertFinds([
    ["node bug menu", [314]],
    ["network port", [317, 312]],
    ["network features port", [312]],
    ["sig/cli kind/bug", [316]],
    ['"network" port', []],
  ]));

test("Chinese and Japanese words typed without a space are found apart, below the exact run", async (t) => {
  await assertFinds([
    ["调度器内存", [315]],
    ["修正メモリ", [315]],
    ['"调度器内存"', []],
    ["存内度调", []],
  ]);
  const changelog = "## 2.0.0\n\n- 内存不再泄漏。\n\n## 1.0.0\n\n- 修复内存泄漏。\n- 内部存储泄漏。\n";
  const page = await searchOf(t, { "CHANGELOG.md": changelog }, { q: "内存泄漏" });
  assert.deepEqual((await shownResults(page)).map(({ marks }) => marks), [["内存泄漏"], ["内存", "泄漏"]]);
});

test("a match in a title or a heading outranks one in a body", async (t) => {
  const files = {
    "site.toml": "",
    "content/CHANGELOG.md": "## 1.0.0\n\n- Glaze dries faster.\n",
    "content/a.md": "# Firing\n\nGlaze melts.\n\n## When the glaze cracks\n\nCool slowly.\n",
    "content/b.md": "# Glaze\n\nStir well.\n",
  };
  const urls = (await shownResults(await searchOf(t, files, { q: "glaze" }))).map(({ url }) => url);
  assert.deepEqual(urls.slice(0, 3), ["/b/", "/a/#when-the-glaze-cracks", "/a/"]);
  assert.equal(urls.length, 4);
});

test("the kind filter also finds what is inferred, and marks it, even where no kind is stated", async (t) => {
  const notes = "- Removed the `--wick` flag.\n- The `--oil` flag is deprecated.\n- Fixed the lid.\n- Brighter.\n";
  const page = await searchOf(t, { "CHANGELOG.md": `## 1.0.0\n\n${notes}` }, {});
  for (const [kind, expected] of [
    ["removal", /^Removed.*Removal, inferred/s],
    ["deprecation", /^The --oil.*Deprecation, inferred/s],
    ["bug", /^Fixed the lid.*Bug fix, inferred/s],
  ]) {
    await page.check(`[name=kind][value=${kind}]`);
    const [{ text }, ...others] = await shownResults(page);
    assert.match(text.trim(), expected);
    assert.deepEqual(others, []);
    await page.uncheck(`[name=kind][value=${kind}]`);
  }
});

test("the link to an issue finds the note that closes it", async (t) => {
  const link = (path, text) => `[${text}](https://example.org/acme/kiln/${path})`;
  const trailer = `(${link("pull/41", "#41")}) (${link("commit/abc1234", "abc1234")}), closes ${link("issues/37", "#37")}`;
  const files = { "CHANGELOG.md": `## 1.0.0\n\n- Quieter fans ${trailer}\n- Louder bells.\n` };
  const page = await searchOf(t, files, { q: "https://example.org/acme/kiln/issues/37" });
  assert.deepEqual((await shownResults(page)).map(({ marks }) => marks), [["37"]]);
});

test("a release's own title finds it", async (t) => {
  const changelog = "## 2.0.0: the quiet kiln\n\nFans turn slowly.\n\n## 1.0.0\n\n- A quiet bell.\n";
  const results = await shownResults(await searchOf(t, { "CHANGELOG.md": changelog }, { q: "quiet" }));
  assert.deepEqual(results.map(({ url, marks }) => [url.split("#")[0], marks]), [["/releases/2.0.0/", ["quiet"]], ["/releases/1.0.0/", ["quiet"]]]);
});
