// What the upgrade page's tests share: two small projects, and the report as the page and the
// command give it.

import assert from "node:assert/strict";

import { buildSite, changebook, serveFolder } from "./harness.js";

export const LINEAR = {
  "CHANGELOG.md": `# Changelog

## Unreleased
### Added
- Print a lantern in colour.

## 2.0.0 - 2024-06-01
### Breaking changes
- Rename \`--wick\` to \`--wick-length\`, so [x] *stars* and \`<b>\` need no quoting.
### Removed
- The \`Candle\` API.
### Fixed
- Keep the flame steady when the door opens (#31, @ana)

## 2.0.0-rc.1 - 2024-05-01
### Fixed
- Keep the flame steady when the door opens (#31, @ana)
### Deprecated
- The \`Smoke\` feature gate.

## 1.1.2 - 2024-07-01
### Fixed
- Keep the flame steady when the door opens (#32, @ana)
- Build with the older compiler again.

## 1.1.1 - 2024-03-01
### Fixed
- Trim the wick before lighting it.

## 1.1.0 - 2024-02-01
### Added
- The \`--oil\` flag.

## 1.0.0 - 2024-01-01
### Added
- A lantern.
`,
};

export const MONOREPO = {
  "crates/glass/CHANGELOG.md": "## 0.2.0\n- Frost the panes.\n\n## 0.1.1\n- Polish.\n\n## 0.1.1\n- Rinse.\n\n## 0.1.0\n- Cut.\n",
  "crates/handle/CHANGELOG.md": "## 1.0.0\n- Hold.\n",
  "crates/wick/CHANGELOG.md": "## 3.1.0\n- Braid the cotton.\n\n## 3.0.0\n- Twist the cotton.\n",
};

/** Builds a site and serves it under a base path, with a strict content security policy. */
export async function publish(input) {
  const basePath = "/some/project";
  const headers = { "content-security-policy": "default-src 'self'" };
  const server = await serveFolder(await buildSite(input, { baseUrl: basePath }), { basePath, headers });
  return { input, server, upgradeUrl: (query = "") => `${server.url}upgrade/${query}` };
}

export function settled(page) {
  return page.locator(".upgrade-report[aria-busy=false]").waitFor();
}

export async function visit(page, site, query) {
  await page.goto(site.upgradeUrl(query));
  await settled(page);
}

/** The releases covered, and the entries of each part by its anchor. */
function shownReport(page) {
  return page.evaluate(() => {
    const version = (link) => decodeURIComponent(link.pathname.split("/").at(-2));
    const describe = (entry) => {
      if (entry.matches("tr")) return [...entry.cells].map((cell) => cell.textContent).join(" ");
      if (entry.matches(".upgrade-notice")) return entry.querySelector("a").getAttribute("href").replace("/some/project", "");
      if (!entry.matches(".note")) {
        const fix = entry.querySelector(".upgrade-remedy a");
        return [entry.querySelector("a").textContent, fix && version(fix)];
      }
      const returns = entry.querySelector(".upgrade-returns");
      const url = entry.querySelector(".permalink").getAttribute("href").replace("/some/project", "");
      return [url, /(removal|deprecation), inferred/i.test(entry.querySelector("b.flag")?.textContent), returns && version(returns)];
    };
    const entries = (part) => [...part.querySelectorAll(".upgrade-notice, .note, .advisories > li, .modules tbody tr")].map(describe);
    return {
      releases: [...document.querySelectorAll(".upgrade-covers a")].map(version),
      taken: document.querySelector(".upgrade-taken")?.textContent.match(/(?<=“)[^”]*/g) ?? [],
      names: [...document.querySelectorAll(".upgrade-names")].map((list) => [...list.children].map((name) => name.textContent)),
      isDowngrade: document.querySelector("h2").textContent.startsWith("Downgrade"),
      parts: Object.fromEntries([...document.querySelectorAll(".upgrade-part")].map((part) => [part.id, entries(part)])),
    };
  });
}

/** The same from the command. `options` are pairs such as `["sig", "node"]`. */
async function printedReport(input, from, to, options, hasKinds) {
  const flags = options.map(([name, value]) => `--${name}=${value}`);
  const report = JSON.parse(await changebook("upgrade", from, to, input, "--format", "json", ...flags));
  const parts = {};
  const add = (id, entry) => (parts[id] ??= []).push(entry);
  const addNote = (id, note) => add(id, [note.url, note.action_inferred, note.returns_in ?? null]);
  const actions = { required: "required", removal: "removals", deprecation: "deprecations" };
  for (const { required, url } of report.notices) add(required ? "required" : "notices", url);
  for (const note of report.notes) addNote(actions[note.action] ?? note.inferred_kind ?? (hasKinds ? note.kind : "changes"), note);
  for (const note of report.hidden_actions) addNote("outside", note);
  for (const note of report.already_have) addNote("already", note);
  for (const note of report.missing_in_target) addNote(note.returns_in ? "lacking" : "unmentioned", note);
  const advisories = { fixed: report.advisories, reopened: report.advisories_in_target, unfixed: report.advisories_in_both };
  for (const [id, list] of Object.entries(advisories)) {
    for (const one of list) add(id, [one.cve, one.fixed_in ?? one.fixed_in_later_series ?? null]);
  }
  for (const move of report.dependencies) add("dependencies", `${move.name} ${move.from ?? "added"} ${move.to ?? "removed"}`);
  const named = (isFound) => report.mentions.filter(({ matches }) => matches > 0 === isFound).map(({ name }) => name);
  const names = [named(true), named(false)].filter((list) => list.length > 0);
  const taken = [...(report.changelog_starts_at ? [from] : []), ...report.taken_for.map(({ asked }) => asked)];
  return { releases: report.releases, taken, names, isDowngrade: report.downgrade, parts };
}

/** Checks that the page and the command agree, part by part and in order, and returns the report. */
export async function compare(page, site, { from, to, options = [], hasKinds = true }) {
  const query = `?${new URLSearchParams([["from", from], ["to", to], ...options])}`;
  const [printed] = await Promise.all([printedReport(site.input, from, to, options, hasKinds), visit(page, site, query)]);
  assert.deepEqual(await shownReport(page), printed, query);
  return printed;
}
