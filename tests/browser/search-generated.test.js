// Search on generated projects, against a plain scan of their export. No corpus is needed.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { generatedProject } from "./generated-site.js";
import { buildSite, changebook, collectErrors, launchBrowser, serveFolder, tempFolder } from "./harness.js";
import { plainScan } from "./plain-scan.js";
import { compareWithScan, openSearch } from "./search-page.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

for (const [isOneFile, project] of [
  [true, { seed: 1, series: 3, notesPerRelease: 8, branches: false }],
  [false, { seed: 2, series: 4, notesPerRelease: 40, branches: true }],
]) {
  test(`seeded queries find what a plain scan finds, with an index of ${isOneFile ? "one file" : "many files"}`, async (t) => {
    const input = tempFolder(generatedProject(project));
    const server = await serveFolder(await buildSite(input));
    t.after(server.close);
    const page = await browser.newPage();
    const errors = collectErrors(page);
    await openSearch(page, server);
    const scan = plainScan(JSON.parse(await changebook("export", input, "--format", "json")));
    const answered = await compareWithScan(page, scan, 50);
    assert.ok(answered > 35, `only ${answered} queries found anything`);
    assert.equal(server.fetched.filter(({ path }) => path.startsWith("/data/")).length === 1, isOneFile);
    assert.deepEqual(errors, []);
  });
}
