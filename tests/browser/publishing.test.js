// The corpus, built for a subpath and served under it by an ordinary static server.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { buildSite, corpus, launchBrowser, serveFolder } from "./harness.js";

const ORIGIN = "https://me.example.org";
const BASE_PATH = "/project";

let browser, host;
before(async () => {
  const site = await buildSite(corpus("kubernetes"), { baseUrl: ORIGIN + BASE_PATH });
  host = await serveFolder(site, { basePath: BASE_PATH });
  browser = await launchBrowser();
});
after(async () => {
  host.close();
  await browser.close();
});

/** The links in a page or sitemap that lead into the site, as URLs of the test's server. */
function ownLinks(text, from) {
  const found = text.matchAll(/<[a-z][^<>]*\s(?:href|src|action)="([^"#?]*)|<loc>([^<]*)/g);
  const links = new Set(Array.from(found, ([, attribute, location]) => attribute ?? location));
  const { origin } = new URL(host.url);
  return [...links]
    .filter((link) => link.startsWith(ORIGIN) || !/^[a-z][a-z0-9+.-]*:/i.test(link))
    .map((link) => new URL(link.replace(ORIGIN, origin), from))
    .filter((url) => url.origin === origin)
    .map((url) => url.href);
}

test("no link is broken", async () => {
  const sources = new Map(["", "sitemap.xml", "404.html"].map((start) => [host.url + start, "the start"]));
  const broken = [];
  for (const [url, source] of sources) {
    const response = await fetch(url, { redirect: "manual" });
    const text = await response.text();
    if (response.status !== 200) {
      broken.push(`${url} gives ${response.status}, linked from ${source}`);
    } else if (/(\/|\.html|sitemap\.xml)$/.test(url)) {
      for (const link of ownLinks(text, url)) if (!sources.has(link)) sources.set(link, url);
    }
  }
  assert.deepEqual(broken, []);
  assert.ok(sources.has(`${host.url}releases/1.27.3/`) && sources.has(`${host.url}sigs/node/feed.xml`));
});

test("pages and their scripts fetch only what is there", async () => {
  const page = await browser.newPage();
  host.reset();
  for (const route of ["", "releases/1.27.3/", "search/?q=kubelet"]) {
    await page.goto(host.url + route, { waitUntil: "networkidle" });
  }
  await page.locator(".note").first().waitFor();
  assert.deepEqual(host.fetched.filter(({ status }) => status !== 200), []);
});

test("the 404 page keeps its styles and links at any depth", async () => {
  const page = await browser.newPage();
  host.reset();
  await page.goto(`${host.url}no/such/page/`, { waitUntil: "networkidle" });
  const missing = host.fetched.filter(({ status }) => status !== 200).map(({ path }) => path);
  assert.deepEqual(missing, [`${BASE_PATH}/no/such/page/`]);
  assert.ok(host.fetched.some(({ path }) => path.endsWith(".css")));

  await page.locator(`a[href="${BASE_PATH}/"]`).first().click();
  await page.waitForURL(host.url);
});
