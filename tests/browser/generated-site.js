// Invented projects with release branches, backports and advisories, the same ones every time.

import { seeded } from "./seeded-queries.js";

const VERBS = ["Fixed", "Added", "Changed", "Removed", "Deprecated", "Validates", "Stopped evicting", "Retries"];
const NOUNS = `kiln glaze damper shelf burner pyrometer schedule timer policy flue vent cone batch recipe
  sensor controller gauge ladle crucible lantern café Größe`.split(/\s+/);
const ENDINGS = ["when the door opens", "after a restart", "for every firing", "under heavy load", "on Windows 10.2"];
const KINDS = ["Deprecation", "API Change", "Feature", "Bug or Regression", "Other (Cleanup or Flake)"];
const SIGS = ["Node", "CLI", "Storage", "API Machinery"];
const AREAS = ["kilnctl", "glazer"];
const AUTHORS = ["ana", "Bo-Lee", "cy", "dee42"];

const capital = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * The files of a project. With `branches`, a series starts from the first release of the one
 * before, whose patches are backports, and a final repeats its pre-release.
 */
export function generatedProject({ seed, series, notesPerRelease, branches }) {
  const random = seeded(seed * 7919);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const sometimes = (share, value) => (random() < share ? value : "");
  let lastPr = 1000;

  function identifier() {
    const [first, second, third] = Array.from({ length: 3 }, () => pick(NOUNS));
    return pick([`--${first}-${second}`, first + capital(second), `${first}_${second}_${third}`, `${first}/v1beta2`]);
  }

  function change() {
    const area = sometimes(0.3, `${pick(AREAS)}: `);
    const thing = `\`${identifier()}\` ${pick(["flag", "field", "API"])}`;
    return {
      text: `${area}${pick(VERBS)} the ${thing} of the ${pick(NOUNS)} ${pick(NOUNS)} ${pick(ENDINGS)}.`,
      heading: sometimes(0.1, "Urgent Upgrade Notes") || pick(KINDS),
      credit: `(#${++lastPr}, @${pick(AUTHORS)})`,
      sigs: sometimes(0.8, ` [SIG ${[...new Set([pick(SIGS), pick(SIGS)])].join(" and ")}]`),
    };
  }
  const changes = (count) => Array.from({ length: count }, change);
  const backport = (original) => ({ ...original, credit: `(#${++lastPr}, @${pick(AUTHORS)})` });

  const lines = Array.from({ length: series }, () => ({ early: changes(notesPerRelease), late: changes(notesPerRelease) }));
  const releases = lines.flatMap(({ early, late }, minor) => {
    const [candidate, final, patch, lastPatch] = ["0-rc.1", "0", "1", "2"].map((rest) => `1.${minor}.${rest}`);
    const base = minor > 0 && `1.${minor - 1}.${branches ? 0 : 2}`;
    const backports = (part) => (branches ? (lines[minor + 1]?.[part] ?? []) : []).slice(0, 2).map(backport);
    return [
      { version: candidate, since: base, notes: early },
      { version: final, since: branches ? base : candidate, notes: branches ? [...early, ...late] : late, moves: minor + 1 },
      { version: patch, since: final, notes: [...changes(2), ...backports("early")], cve: `CVE-2099-100${minor}` },
      { version: lastPatch, since: patch, notes: [...changes(2), ...backports("late")] },
    ];
  });
  return { "CHANGELOG.md": releases.toReversed().map(section).join("\n") };
}

function section({ version, since, notes, moves, cve }) {
  const blocks = [`# v${version}`];
  if (since) blocks.push(`## Changelog since v${since}`);
  if (cve) blocks.push("## Security", `- Closed ${cve}, a hole in release ${version}.`);
  for (const heading of new Set(notes.map((note) => note.heading))) {
    const filed = notes.filter((note) => note.heading === heading);
    blocks.push(`## ${heading}`, filed.map(({ text, credit, sigs }) => `- ${text} ${credit}${sigs}`).join("\n"));
  }
  if (moves) blocks.push("## Dependencies", "### Changed", `- example.org/clay: v1.${moves - 1}.0 → v1.${moves}.0`);
  return `${blocks.join("\n\n")}\n`;
}
