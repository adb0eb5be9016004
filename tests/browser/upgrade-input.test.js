// What people type and paste, read by the scripts. The command's tests use the same two tables.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { namesIn } from "../../static/js/upgrade/names.js";
import { takeRelease } from "../../static/js/upgrade/versions.js";

const table = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url), "utf8"));

test("only names are taken from a paste", () => {
  for (const [pasted, names] of table("pasted-names.json")) {
    assert.deepEqual(namesIn(pasted), names, pasted);
    assert.deepEqual(names.flatMap(namesIn), names, "the names as the URL holds them");
  }
});

test("versions are taken as people type them", () => {
  const releases = ["2.0.0-rc.1", "1.27.3", "1.27.0", "1.27.0-rc.1", "1.25.4", "1.25.0"].map((name) => {
    const prerelease = name.includes("-");
    return { name, series: name.split(".", 2).join("."), prerelease, stable: !prerelease };
  });
  for (const [asked, ...expected] of table("typed-versions.json")) {
    const taken = ["from", "to"].map((end) => releases[takeRelease(releases, asked, end)]?.name ?? null);
    assert.deepEqual(taken, expected, asked);
  }
});
