// A small invented project for the tests of search, served below a base path under a strict policy.

import { after, afterEach, before } from "node:test";

import { buildSite, collectErrors, launchBrowser, serveFolder, tempFolder } from "./harness.js";

function note(text, pr, author, sigs) {
  const trailer = `([#${pr}](https://example.org/acme/kiln/pull/${pr}), [@${author}](https://example.org/${author}))`;
  return `- ${text} ${trailer} [SIG ${sigs}]`;
}

/** Enough notes that the index is spread over several files. */
const filler = Array.from({ length: 450 }, (_, n) => note(`Tidied shelf number ${7000 + n}.`, 5000 + n, "dee", "Storage"));

const CHANGELOG = `# v2.1.0

## Highlights

${"Glazes cure more evenly now. ".repeat(30)}The new pyrometer reads twice a second.

## Urgent Upgrade Notes

${note("Removed the `--cool-down-delay` flag.", 310, "ana", "Node")}

## Feature

${note("kilnctl: added `maxIdleSeconds` to the timer.", 311, "Bo-Lee", "CLI")}
${note("kilnctl: the `--port` flag takes a range.", 312, "ana", "CLI and Network")}
${note("Added `--cool-down-delay-jitter` for tests.", 313, "ana", "Node")}

## Bug or Regression

${note("Fixed the café menu on Straße 1.27.", 314, "cy", "Node")}
${note("修复了调度器的内存泄漏。メモリリークを修正しました。", 315, "cy", "Node")}
${note("kilnctl: escaped `<img src=x onerror=alert(1)>` in <label> names.", 316, "cy", "CLI")}
${note("A closed port no longer stalls the open door.", 317, "cy", "Network")}

## Other (Cleanup or Flake)

${filler.join("\n")}

# v2.1.0-rc.1

## Feature

${note("Work around stalling hinges.", 317, "cy", "Network")}

# v2.0.0

## Deprecation

${note("Deprecated `--cool-down-delay`; the door stays open instead.", 210, "ana", "Node")}

# v1.9.0

## Feature

${note("Added the cool-down-delay setting.", 110, "Bo-Lee", "Node")}
`;

const FILES = {
  "site.toml": 'title = "Kiln"\n[words]\nsearch_retry = "Once more"\n',
  "content/CHANGELOG.md": CHANGELOG,
  "content/guide.md": "# Firing guide\n\nStart cold.\n\n## Venting\n\nLift the damper, then type `<b>vent</b>`.\n",
};

/** Sets up for a file of tests. `visit` gives a fresh page and the list of its errors. */
export function useKilnSite() {
  const site = {
    async visit(path, options = {}) {
      const page = await site.browser.newPage(options);
      page.setDefaultTimeout(10_000);
      const errors = collectErrors(page);
      site.server.reset();
      await page.goto(site.server.url + path);
      return { page, errors };
    },
  };
  before(async () => {
    const output = await buildSite(tempFolder(FILES), { baseUrl: "https://example.org/kiln/" });
    const headers = { "content-security-policy": "default-src 'self'" };
    site.server = await serveFolder(output, { basePath: "/kiln", headers });
    site.browser = await launchBrowser();
  });
  afterEach(() => Promise.all(site.browser.contexts().map((context) => context.close())));
  after(async () => {
    await site.browser?.close();
    site.server?.close();
  });
  return site;
}
