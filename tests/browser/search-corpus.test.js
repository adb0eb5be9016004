// Search on the Kubernetes changelogs, against a plain scan of their export.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { buildSite, changebook, collectErrors, corpus, launchBrowser, serveFolder } from "./harness.js";
import { plainScan } from "./plain-scan.js";
import { allNotesFound, compareWithScan, openSearch, percentile, shownResults } from "./search-page.js";
import { imperfectQueries, seededQueries } from "./seeded-queries.js";

let browser, server, page, errors, notes, scan;

before(async () => {
  server = await serveFolder(await buildSite(corpus("kubernetes")));
  ({ notes, scan } = plainScan(JSON.parse(await changebook("export", corpus("kubernetes"), "--format", "json"))));
  browser = await launchBrowser();
  page = await browser.newPage();
  errors = collectErrors(page);
});

after(async () => {
  await browser?.close();
  server?.close();
});

test("200 seeded queries find what a plain scan of the export finds", async () => {
  await openSearch(page, server);
  const answered = await compareWithScan(page, { notes, scan }, 200);
  assert.ok(answered > 150, `only ${answered} queries found anything`);
  assert.deepEqual(errors, []);
});

test("of 100 queries of three words, one inflected or mistyped, 90 have their note in the first ten", async (t) => {
  const changeOf = new Map(notes.map((note) => [note.url, note.change]));
  await openSearch(page, server);
  const missed = [];
  for (const { q, note } of imperfectQueries(notes, 100, 3)) {
    await page.fill(".search input[name=q]", q);
    const first = (await shownResults(page)).slice(0, 10);
    if (!first.some(({ url }) => changeOf.get(url) === note.change)) missed.push(q);
  }
  t.diagnostic(`${100 - missed.length} found`);
  assert.ok(missed.length <= 10, missed.join("; "));
});

test("a flag's results, oldest first, tell of its deprecation and then its removal", async () => {
  await openSearch(page, server, { q: "pod-eviction-timeout", sort: "oldest" });
  const [deprecation, removal] = (await shownResults(page)).slice(-2);
  assert.match(deprecation.url, /\/1\.26\.0\//);
  assert.match(deprecation.text, /is deprecated/);
  assert.match(removal.url, /\/1\.27\.0\//);
  assert.match(removal.text, /^Remove/);
});

test("Node and bug in v1.27.0 gives the notes that are both, and counts them", async () => {
  const both = notes.filter((note) => note.version === "1.27.0" && note.kind === "bug" && note.sigs.includes("node"));
  assert.ok(both.length > 10);
  await openSearch(page, server);
  const found = await allNotesFound(page, { sig: "node", kind: "bug", from: "v1.27.0", to: "v1.27.0" });
  assert.deepEqual(found.sort(), both.map((note) => note.url).sort());
  const counts = await page.locator(".facet :checked ~ .facet-count").allTextContents();
  assert.deepEqual(counts, [String(both.length), String(both.length)]);
});

test("an advisory is one result for all its releases, and a near miss finds nothing", async () => {
  await openSearch(page, server, { q: "CVE-2023-2728" });
  const [advisory, ...others] = await shownResults(page);
  assert.match(advisory.text, /v1\.27\.3.*also in v1\.26\.6, v1\.25\.11, v1\.24\.15/s);
  assert.deepEqual(others, []);
  await openSearch(page, server, { q: "CVE-2023-2729" });
  assert.deepEqual(await shownResults(page), []);
});

for (const shape of ["identifier", "words"]) {
  test(`a first query (${shape}) fetches at most 150 kB in the median, page and scripts included`, async () => {
    const sizes = [];
    for (const { parameters } of seededQueries(notes, 15, { shapes: [shape] })) {
      const fresh = await browser.newPage();
      server.reset();
      await openSearch(fresh, server, parameters);
      sizes.push(server.bytesFetched());
      await fresh.close();
    }
    assert.ok(percentile(sizes, 0.5) <= 150_000, sizes.join(", "));
  });
}
