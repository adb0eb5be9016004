// Bytes and latency of search on a folder of changelogs, beside Pagefind on the same built site.
//
//   cargo build --release
//   CHANGEBOOK=target/release/changebook node bench/search.js FOLDER

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { buildSite, changebook, launchBrowser, repository, serveFolder } from "../tests/browser/harness.js";
import { openSearch, percentile } from "../tests/browser/search-page.js";
import { seededQueries } from "../tests/browser/seeded-queries.js";

const PAGEFIND = "pagefind@1.6.0";
const QUERIES = 40;

/** As many as the search page shows at first. */
const SHOWN = 15;

async function loadPagefind() {
  const prefix = path.join(repository, "target/tools/pagefind");
  const entry = path.join(prefix, "node_modules/pagefind/lib/index.js");
  if (!fs.existsSync(entry)) execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefix", prefix, PAGEFIND]);
  return import(pathToFileURL(entry));
}

/** Writes a Pagefind index into the site, of whatever `fill` adds, and returns the seconds it took. */
async function indexWithPagefind(pagefind, outputPath, fill) {
  const started = performance.now();
  const { index } = await pagefind.createIndex({});
  await fill(index);
  await index.writeFiles({ outputPath });
  await index.deleteIndex();
  return (performance.now() - started) / 1000;
}

/** Ours, through the real page: from the input event until the results are laid out. */
const ours = {
  open: (page, server, q) => openSearch(page, server, { q }),
  time: (page, q) =>
    page.evaluate(async (query) => {
      const [input, list] = [".search input[name=q]", ".search .notes"].map((css) => document.querySelector(css));
      const started = performance.now();
      input.value = query;
      input.dispatchEvent(new Event("input"));
      await new Promise((done) => new MutationObserver(done).observe(list, { childList: true, attributes: true }));
      list.getBoundingClientRect();
      return performance.now() - started;
    }, q),
};

/** Pagefind through its API. Its interface is neither downloaded nor drawn, which favours it. */
function theirs(folder) {
  const time = (page, q) =>
    page.evaluate(
      async ([script, query, shown]) => {
        const { search } = await import(script);
        const started = performance.now();
        const { results } = await search(query);
        await Promise.all(results.slice(0, shown).map((result) => result.data()));
        return performance.now() - started;
      },
      [`/${folder}/pagefind.js`, q, SHOWN],
    );
  return { time, open: (page, server, q) => page.goto(`${server.url}blank.html`).then(() => time(page, q)) };
}

async function measure(browser, server, engine, queries) {
  const page = await browser.newPage();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Network.enable");
  await devTools.send("Network.setCacheDisabled", { cacheDisabled: true });
  const bytes = [];
  for (const q of queries) {
    server.reset();
    await engine.open(page, server, q);
    bytes.push(server.bytesFetched() / 1000);
  }
  // The first round fetches the data, so that the second times only the work.
  for (const q of queries) {
    await engine.time(page, q);
    await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  }
  const times = [];
  for (const q of queries) times.push(await engine.time(page, q));
  await page.close();
  const spread = (values) => [0.5, 0.95].map((share) => Math.round(percentile(values, share))).join(" / ");
  return `${spread(bytes)} | ${spread(times)}`;
}

const input = process.argv[2];
if (!input) throw new Error("usage: node bench/search.js FOLDER");
const site = await buildSite(input);
const notes = JSON.parse(await changebook("export", input, "--format", "json")).releases.flatMap((r) => r.notes);

const pagefind = await loadPagefind();
const seconds = {
  pages: await indexWithPagefind(pagefind, path.join(site, "pages"), (index) =>
    index.addDirectory({ path: site, glob: "releases/*/**/*.html" }),
  ),
  changes: await indexWithPagefind(pagefind, path.join(site, "changes"), async (index) => {
    for (const note of new Map(notes.toReversed().map((each) => [each.change, each])).values()) {
      const content = [note.text, ...note.prs, ...note.authors].join(" ");
      await index.addCustomRecord({ url: note.url, content, language: "en" });
    }
  }),
};
await pagefind.close();
console.log(`Pagefind indexed the pages in ${seconds.pages.toFixed(1)} s, the changes in ${seconds.changes.toFixed(1)} s.`);
fs.writeFileSync(path.join(site, "blank.html"), '<!doctype html><html lang="en"><link rel="icon" href="data:,">');

const [browser, server] = [await launchBrowser(), await serveFolder(site)];
const engines = { changebook: ours, "Pagefind, release pages": theirs("pages"), "Pagefind, a record per change": theirs("changes") };
console.log(`queries | engine | first query, kB gzipped | later query, ms (median / 95th percentile of ${QUERIES})`);
for (const shape of ["identifier", "words"]) {
  const queries = seededQueries(notes, QUERIES, { shapes: [shape] }).map(({ parameters }) => parameters.q);
  for (const [name, engine] of Object.entries(engines)) {
    console.log(`${shape} | ${name} | ${await measure(browser, server, engine, queries)}`);
  }
}
await browser.close();
server.close();
