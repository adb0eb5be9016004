// Every kind of page, as readers meet it: accessible, valid, light, and content with a strict policy.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import axe from "axe-core";
import { HtmlValidate } from "html-validate";

import { buildSite, collectErrors, corpus, launchBrowser, repository, serveFolder } from "./harness.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const STRICT_POLICY = { "content-security-policy": "default-src 'self'" };

// A scheme changes only colours and a width only layout, so two screens cover all four cases.
const DESKTOP = { colorScheme: "light", viewport: { width: 1280, height: 800 } };
const PHONE = { colorScheme: "dark", viewport: { width: 360, height: 740 } };

const EXAMPLE_ROUTES = [
  "",
  "releases/",
  "releases/1.2.0/",
  "releases/1.1.1/",
  "releases/unreleased/",
  "series/1.2/",
  "sigs/",
  "sigs/scheduling/",
  "kinds/",
  "kinds/feature/",
  "areas/",
  "security/",
  "security/cve-2099-0001/",
  "dependencies/",
  "dependencies/d/",
  "guide/tour/",
  "guide/operating/",
  "guide/operating/upgrading/",
  "search/",
  "search/?q=worker",
  "upgrade/",
  "upgrade/?from=1.1.3&to=1.2.0",
  "404.html",
];

const KUBERNETES_ROUTES = [
  "",
  "releases/",
  "releases/1.27.3/",
  "releases/1.27.0-rc.0/",
  "releases/1.6.1/",
  "series/1.27/",
  "sigs/",
  "sigs/node/",
  "sigs/cli/1.27/",
  "areas/",
  "security/",
  "security/cve-2023-2728/",
  "dependencies/e/",
  "search/?q=pod-eviction-timeout",
  "upgrade/?from=1.26.5&to=1.27.3&sig=cli",
];

const validator = new HtmlValidate({ root: true, extends: ["html-validate:standard"] });

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function publish(input) {
  const folder = await buildSite(input, { baseUrl: "https://me.example.org/project" });
  return serveFolder(folder, { basePath: "/project", headers: STRICT_POLICY });
}

/** Opens a page with a cold cache, and waits for the notes that a query asks for. */
async function open(t, url, screen = DESKTOP) {
  const page = await browser.newPage(screen);
  t.after(() => page.close());
  const errors = collectErrors(page);
  const response = await page.goto(url);
  assert.equal(response.status(), 200);
  if (url.includes("?")) await page.locator(".note:visible").first().waitFor();
  return { page, errors, html: await response.text() };
}

/** What has moved on the screen since the page began to load. */
function layoutShifts(page) {
  return page.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    const sources = observer.takeRecords().flatMap((shift) => shift.sources);
    return sources.map(({ node }) => `shifts: ${node?.outerHTML?.slice(0, 80) ?? node?.textContent}`);
  });
}

async function violations(page) {
  // Results fade in, and have their contrast only afterwards.
  await page.waitForFunction(() => document.getAnimations().length === 0);
  // The policy does not apply to what a test evaluates.
  await page.evaluate(axe.source);
  const results = await page.evaluate(
    (tags) => window.axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false }),
    WCAG_22_AA,
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
  );
}

async function invalidities(html) {
  const { results } = await validator.validateString(html);
  return results.flatMap(({ messages }) => messages.map(({ line, message }) => `line ${line}: ${message}`));
}

async function overflow(page) {
  const excess = await page.$eval("html", (root) => root.scrollWidth - root.clientWidth);
  return excess > 0 ? [`scrolls sideways by ${excess} px`] : [];
}

const unfold = (page) => page.$$eval("details", (folds) => folds.forEach((fold) => (fold.open = true)));

async function audit(t, url) {
  for (const screen of [DESKTOP, PHONE]) {
    const { page, errors, html } = await open(t, url, screen);
    const shifts = await layoutShifts(page);
    await unfold(page);
    const faults = [
      ...shifts,
      ...(await violations(page)),
      ...(await overflow(page)),
      ...(screen === DESKTOP ? await invalidities(html) : []),
      // A request to another origin breaks the policy, which is such an error.
      ...errors,
    ];
    assert.deepEqual(faults, [], `at ${screen.viewport.width} px:\n${faults.join("\n")}`);
  }
}

describe("the example site", () => {
  let server;
  before(async () => (server = await publish(repository)));
  after(() => server.close());

  for (const route of EXAMPLE_ROUTES) test(`/${route}`, (t) => audit(t, server.url + route));

  test("the search box's suggestions are accessible", async (t) => {
    for (const screen of [DESKTOP, PHONE]) {
      const { page, errors } = await open(t, server.url, screen);
      await page.keyboard.press("/");
      await page.keyboard.type("spool");
      await page.locator(".site-search mark").first().waitFor();
      assert.deepEqual([...(await violations(page)), ...(await overflow(page)), ...errors], []);
    }
  });

  test("the first Tab offers to skip the header", async (t) => {
    const { page } = await open(t, `${server.url}releases/1.2.0/`);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").textContent(), "Skip to content");
    assert.ok((await page.locator(":focus").boundingBox()).width > 50, "the link shows");

    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("main :focus").count(), 1);
  });

  for (const route of ["releases/1.2.0/", "search/?q=spool", "upgrade/?from=1.1.3&to=1.2.0"]) {
    test(`Tab reaches every control of /${route}, and shows where it is`, async (t) => {
      const { page } = await open(t, server.url + route);
      await unfold(page);
      const unreached = await page.evaluateHandle(() => {
        const controls = document.querySelectorAll("a[href], :is(button, input, select, textarea):enabled, summary");
        // A bar's stretches repeat the links of its legend.
        return new Set([...controls].filter((control) => control.checkVisibility() && !control.closest(".bar")));
      });
      // Twice round, because a page may start with the focus in its middle.
      const presses = 2 * (await unreached.evaluate((controls) => controls.size));
      for (let press = 0; press < presses; press++) {
        await page.keyboard.press("Tab");
        const left = await unreached.evaluate((controls) => {
          if (getComputedStyle(document.activeElement).outlineStyle !== "none") controls.delete(document.activeElement);
          return controls.size;
        });
        if (left === 0) break;
      }
      assert.deepEqual(await unreached.evaluate((controls) => [...controls].map((one) => one.outerHTML)), []);
    });
  }

  test("a folded part opens by keyboard", async (t) => {
    const { page } = await open(t, `${server.url}releases/1.2.0/`);
    const download = page.getByRole("link", { name: "tidepool-linux-amd64.tar.gz" });
    assert.equal(await download.isVisible(), false);
    await page.locator("summary", { hasText: "Downloads" }).press("Enter");
    assert.equal(await download.isVisible(), true);
  });
});

describe("the Kubernetes site", () => {
  let server;
  before(async () => (server = await publish(corpus("kubernetes"))));
  after(() => server.close());

  for (const route of KUBERNETES_ROUTES) test(`/${route}`, (t) => audit(t, server.url + route));

  for (const route of ["", "sigs/node/1.27/", "releases/1.27.0/"]) {
    test(`/${route} takes at most 100 kB, and holds still`, async (t) => {
      server.reset();
      const { page, errors } = await open(t, server.url + route, PHONE);
      await page.waitForLoadState("networkidle");
      t.diagnostic(`${server.bytesFetched()} bytes gzipped`);
      assert.ok(server.bytesFetched() <= 100_000, JSON.stringify(server.fetched));
      assert.deepEqual([...(await layoutShifts(page)), ...(await overflow(page)), ...errors], []);
    });
  }
});
