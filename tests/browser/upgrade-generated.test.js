// The upgrade page against the command, on generated projects. No corpus is needed.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { generatedProject } from "./generated-site.js";
import { changebook, collectErrors, launchBrowser, tempFolder } from "./harness.js";
import { seeded } from "./seeded-queries.js";
import { compare, publish } from "./upgrade-support.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

const FILTERS = [
  [["sig", "node"]],
  [["sig", "SIG API Machinery"], ["sig", "none"]],
  [["kind", "bug"], ["kind", "feature"], ["sig", "storage"]],
  [["area", "kilnctl"]],
  [["mentions", "damper,timer --vent-cone=true"], ["mentions", "example.org/clay"]],
];

for (const [branches, parts] of [
  [false, "required removals deprecations fixed reopened dependencies"],
  [true, "required removals deprecations fixed reopened lacking unmentioned already dependencies"],
]) {
  test(`the page gives what the command gives, for a project ${branches ? "with" : "without"} release branches`, async (t) => {
    const site = await publish(tempFolder(generatedProject({ seed: 3, series: 4, notesPerRelease: 8, branches })));
    t.after(site.server.close);
    const page = await browser.newPage();
    const errors = collectErrors(page);
    const { releases } = JSON.parse(await changebook("export", site.input, "--format", "json"));
    const random = seeded(20240229);
    const version = () => releases[Math.floor(random() * releases.length)].version;
    const pairs = Array.from({ length: 15 }, (_, at) => ({ from: version(), to: version(), options: FILTERS[at / 3] }));
    pairs.push({ from: "1.0.2", to: "1.1.0-rc.1" }, { from: "1.0.1", to: "1.3.2" }, { from: "1.3.2", to: "1.0.0" });

    const seen = new Set();
    for (const pair of pairs) for (const id of Object.keys((await compare(page, site, pair)).parts)) seen.add(id);
    assert.deepEqual(parts.split(" ").filter((id) => !seen.has(id)), []);
    assert.deepEqual(errors, []);
  });
}
