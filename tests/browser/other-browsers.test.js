// One walk through reading, search, the upgrade page and live reload, in Firefox and in WebKit.

import { after, before, describe, test } from "node:test";

import { changebook, startPreview, tempFolder, writeFiles } from "./harness.js";
import { LINEAR, publish } from "./upgrade-support.js";
import { BROWSERS, KEY, startBrowser } from "./webdriver.js";

const texts = (css) => Array.from(document.querySelectorAll(css), (found) => found.textContent.trim());
const has = (css) => document.querySelector(css) !== null;

for (const [name, kind] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser, site;
    before(async () => {
      site = await publish(tempFolder(LINEAR));
      browser = await startBrowser(kind);
    });
    after(async () => {
      site?.server.close();
      await browser?.close();
    });

    test("a release is reached from the home page, is styled, and fits the window", async () => {
      await browser.goto(site.server.url);
      await browser.click('main a[href$="/releases/1.1.1/"]');
      await browser.sees(texts, ["Trim the wick before lighting it."], ".note-text");
      await browser.sees(() => {
        const note = document.querySelector(".note");
        return {
          isShown: note.getBoundingClientRect().height > 0,
          hasColours: getComputedStyle(document.body).backgroundColor !== "rgba(0, 0, 0, 0)",
          fits: document.documentElement.scrollWidth <= innerWidth,
        };
      }, { isShown: true, hasColours: true, fits: true });
    });

    test("the header's box mends a typo, and the search page filters and goes back", async () => {
      await browser.goto(site.server.url);
      await browser.type(".site-search input", "lantren");
      await browser.sees(texts, ["lantern", "lantern"], ".suggestions mark");
      await browser.type(".site-search input", KEY.enter);
      await browser.sees(texts, ["Showing results for lantern."], ".search .search-corrected");

      await browser.goto(`${site.server.url}search/?q=wicks`);
      await browser.sees(texts, ["wick", "wick", "wick"], ".search mark");
      await browser.click("[name=kind][value=bug]");
      await browser.sees(texts, ["Trim the wick before lighting it."], ".search .note-text");
      await browser.back();
      await browser.sees(texts, ["wick", "wick", "wick"], ".search mark");
    });

    test("the upgrade page has the notes that the command has", async () => {
      const { notes } = JSON.parse(await changebook("upgrade", "1.0.0", "2.0.0", site.input, "--format", "json"));
      await browser.goto(site.upgradeUrl("?from=1.0.0&to=2.0.0"));
      await browser.sees(has, true, "#required .note");
      await browser.sees(
        () => Array.from(document.querySelectorAll(".upgrade-report .note .permalink"), (link) => link.getAttribute("href")).sort(),
        notes.map(({ url }) => new URL(site.server.url).pathname + url.slice(1)).sort(),
      );
    });

    test("a saved note appears in the preview, and a mistake is shown over it", async (t) => {
      const changelog = (note) => ({ "CHANGELOG.md": `## 1.0.0\n\n- ${note}\n` });
      const folder = tempFolder(changelog("Boils water."));
      const preview = await startPreview(folder);
      t.after(preview.close);
      await browser.goto(`${preview.url}releases/1.0.0/`);
      await browser.sees(texts, ["Boils water."], ".note-text");
      writeFiles(folder, changelog("Whistles."));
      await browser.sees(texts, ["Whistles."], ".note-text");
      writeFiles(folder, { "site.toml": "titel = 'Kettle'" });
      await browser.sees(() => [...document.querySelectorAll("*")].some((host) => (host.shadowRoot ?? host).textContent.includes("titel")), true);
    });
  });
}
