// Reading a site: the height of a note, its permalink, charts, the outline, the 404 page and the colours.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { buildSite, collectErrors, corpus, launchBrowser, repository, serveFolder, tempFolder } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

const bullets = (count, text) => Array.from({ length: count }, (_, at) => `- ${text} ${at}\n`).join("");

const CHANGELOG = `## 2.1.0
### Added
${bullets(20, "Glaze number")}
### Fixed
${bullets(20, "Crack number")}
### Removed
- The pyrometer
### Changed
- fix: Crack under another heading

## 2.1.0-rc.1
- feat: A trial

## 2.0.3
- fix: One
- feat: Two
- feat!: Three
- fix: Four

## 1.4.0
- feat: First
`;

let browser;
let server;

async function publish(input) {
  const folder = await buildSite(input, { baseUrl: "https://me.example.org/kiln" });
  return serveFolder(folder, { basePath: "/kiln", headers: { "content-security-policy": "default-src 'self'" } });
}

before(async () => {
  browser = await launchBrowser();
  server = await publish(tempFolder({ "CHANGELOG.md": CHANGELOG }));
});
after(() => Promise.all([browser.close(), server.close()]));

async function open(t, route, options = {}, site = server) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  t.after(() => context.close());
  const page = await context.newPage();
  const errors = collectErrors(page);
  await page.goto(site.url + route);
  return { page, errors };
}

async function medianHeight(page) {
  const heights = await page.$$eval(".note", (notes) => notes.map((note) => note.offsetHeight));
  return heights.sort((a, b) => a - b)[heights.length >> 1];
}

test("the median note of express 4.18.0 is one line", async (t) => {
  const express = await publish(corpus("projects/express"));
  t.after(() => express.close());
  const { page } = await open(t, "releases/4.18.0/", {}, express);
  assert.ok((await medianHeight(page)) <= 42);
});

test("a permalink is copied by mouse, keyboard and finger", async (t) => {
  const { page, errors } = await open(t, "releases/2.1.0/", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  for (const [at, use] of [(link) => link.click(), (link) => link.press("Enter"), (link) => link.tap()].entries()) {
    const note = page.locator(".note").nth(at);
    const url = `${server.url}releases/2.1.0/#${await note.getAttribute("id")}`;
    await use(note.getByRole("link", { name: "Link" }));
    await page.waitForURL(url);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), url);
  }
  assert.equal(await page.textContent(".toast[role=status]"), "Link copied");
  assert.deepEqual(errors, []);
});

test("each stretch of a bar leads to the notes that it counts", async (t) => {
  const { page } = await open(t, "releases/");
  const links = await page.$$eval(".bar a", (all) => all.map((link) => [link.href.baseVal, link.textContent]));
  assert.ok(links.some(([url]) => url.includes("?kind=")) && links.some(([url]) => url.includes("/#")));
  for (const [url, title] of links) {
    await page.goto("about:blank");
    await page.goto(new URL(url, server.url).href);
    if (url.includes("?")) await page.locator(".narrowed").waitFor({ state: "attached" });
    const behind = url.includes("/#") ? ":target + .notes > .note" : ".note:visible";
    assert.equal(await page.locator(behind).count(), Number(title.split(": ")[1]), url);
  }
});

test("a count of notes that need action leads to them, and the rest can be brought back", async (t) => {
  const { page } = await open(t, "releases/");
  await page.getByRole("link", { name: "1 needs action" }).click();
  await page.locator(".narrow", { hasText: "1 of 4 notes" }).waitFor();
  assert.deepEqual(await page.locator(".note-text:visible").allTextContents(), ["feat!: Three"]);
  await page.getByRole("checkbox").uncheck();
  assert.equal(await page.locator(".note:visible").count(), 4);
});

test("on a phone a long release has an outline to jump by, even without JavaScript", async (t) => {
  const { page } = await open(t, "releases/2.1.0/", { ...PHONE, javaScriptEnabled: false });
  const { y, height } = await page.locator(".outline").boundingBox();
  assert.equal(Math.round(y + height), PHONE.viewport.height);
  await page.locator(".outline a", { hasText: "Fixed" }).tap();
  await page.waitForURL("**/#fixed");
  assert.ok((await page.locator("#fixed").boundingBox()).y < 100);
});

test("the 404 page offers the nearest release, and searches for the address' words", async (t) => {
  const { page } = await open(t, "guide/Pyrometer%20lid.html");
  assert.equal(await page.inputValue(".not-found input"), "guide pyrometer lid");
  await page.goto(`${server.url}docs/pyrometer/`);
  await page.locator(".not-found .note", { hasText: "The pyrometer" }).waitFor();
  for (const [route, nearest] of [
    ["releases/2.0.9/", "2.0.3"],
    ["releases/tag/v2.1.0", "2.1.0"],
    ["releases/2.1.0rc1/", "2.1.0-rc.1"],
    ["releases/2.1.0-rc.7/", "2.1.0"],
    ["CHANGELOG-1.9.md", "1.4.0"],
    ["v7/", "2.1.0"],
  ]) {
    await page.goto(server.url + route);
    assert.equal(await page.textContent(".button.primary"), `Nearest release: ${nearest}`, route);
  }
});

test("the choice of colours is remembered, and holds before the page has a body", async (t) => {
  const { page, errors } = await open(t, "", { colorScheme: "light" });
  const background = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  const light = await background();
  await page.getByLabel("Colours").selectOption("Dark");
  const dark = await background();
  assert.notEqual(dark, light);

  await page.addInitScript(() => {
    const note = () => document.body && (window.firstScheme ??= document.documentElement.style.colorScheme);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${server.url}releases/`);
  assert.equal(await page.evaluate(() => window.firstScheme), "dark");
  assert.equal(await page.getByLabel("Colours").inputValue(), "dark");

  await page.getByLabel("Colours").selectOption("System");
  assert.equal(await background(), light);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await background(), dark);
  assert.deepEqual(errors, []);
});

for (const [kept, dropped] of [["templates", "static"], ["static", "templates"]]) {
  test(`the first release's ${kept} fit today's ${dropped}`, async (t) => {
    const folder = tempFolder();
    fs.cpSync(path.join(repository, "tests/frozen/ejected"), folder, { recursive: true });
    fs.rmSync(path.join(folder, dropped), { recursive: true });
    const site = await publish(folder);
    t.after(() => site.close());
    for (const route of ["", "releases/1.2.0/", "sigs/scheduling/"]) {
      const { page, errors } = await open(t, route, PHONE, site);
      assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), route);
      const permalink = page.locator(".note .permalink:visible").first();
      assert.match(await permalink.innerText(), /^(Link|Unreleased|v1\.)/);
      assert.ok((await permalink.boundingBox()).width >= 24, route);
      assert.deepEqual(errors, []);
    }
  });
}
