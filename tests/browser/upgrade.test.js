// The upgrade page against the command, and what it costs.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { changebook, collectErrors, corpus, launchBrowser, tempFolder } from "./harness.js";
import { LINEAR, MONOREPO, compare, publish, visit } from "./upgrade-support.js";

let browser, page, errors, kubernetes;

before(async () => {
  [browser, kubernetes] = await Promise.all([launchBrowser(), publish(corpus("kubernetes"))]);
  page = await browser.newPage();
  errors = collectErrors(page);
});

after(async () => {
  kubernetes.server.close();
  await browser.close();
});

/** Gives whole numbers below a limit, the same ones on every run. */
function seeded(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

const FILTERS = [
  [["sig", "node"]],
  [["sig", "SIG API Machinery"], ["sig", "none"]],
  [["kind", "bug"], ["kind", "feature"], ["sig", "storage"]],
  [["area", "kubeadm"]],
  [["mentions", "kubelet,etcd --plugins=Job \\"], ["mentions", "golang.org/x/net"]],
  [["mentions", "  - --feature-gates=PodSecurity=true,CSIMigration=false \\\n kubectl --dry-run=client\nIPv6: true"]],
];

test("the page gives what the command gives for 60 pairs of Kubernetes versions", async () => {
  const { releases } = JSON.parse(await changebook("export", kubernetes.input, "--format", "json"));
  const versions = releases.map(({ version }) => version);
  const below = seeded(7);
  const pairs = Array.from({ length: 56 }, (_, at) => {
    const newer = below(versions.length - 70);
    const ends = [versions[newer + below(70)], versions[newer]];
    const [from, to] = at % 4 === 0 ? ends.reverse() : ends;
    return { from, to, options: at % 3 === 0 ? FILTERS[(at / 3) % FILTERS.length] : [] };
  });
  pairs.push(
    { from: "v1.24.9", to: "v1.27.3" },
    { from: "1.25.12", to: "1.27.3" },
    { from: "1.24.4", to: "1.26" },
    { from: "1.27.3", to: "1.24.4" },
  );
  const partsSeen = new Set();
  for (const pair of pairs) {
    const { parts } = await compare(page, kubernetes, pair);
    for (const id of Object.keys(parts)) partsSeen.add(id);
  }
  const special = "required removals deprecations fixed reopened lacking unmentioned already dependencies".split(" ");
  assert.deepEqual(special.filter((id) => !partsSeen.has(id)), []);
  assert.ok(["from", "to"].every((end) => pairs.some((pair) => pair[end].includes("-"))));
  assert.deepEqual(errors, []);
});

test("and for every pair of a linear project", async (t) => {
  const site = await publish(tempFolder(LINEAR));
  t.after(site.server.close);
  const versions = ["1.0.0", "1.1.1", "1.1.2", "2.0.0-rc.1", "2.0.0", "unreleased"];
  for (const from of versions) for (const to of versions) await compare(page, site, { from, to });
});

test("and for the packages of a monorepo", async (t) => {
  const site = await publish(tempFolder(MONOREPO));
  t.after(site.server.close);
  for (const [name, from, to, count] of [
    ["glass", "0.1.0", "0.2.0", 3],
    ["glass", "0.1.0", "0.1.1", 2],
    ["wick", "3.0.0", "3.1.0", 1],
  ]) {
    const { parts } = await compare(page, site, { from, to, options: [["package", name]], hasKinds: false });
    assert.equal(parts.changes.length, count);
  }
});

test("v1.24.9 to v1.27.3 fetches under 300 kB in all", async (t) => {
  const fresh = await browser.newPage();
  kubernetes.server.reset();
  await visit(fresh, kubernetes, "?from=1.24.9&to=1.27.3");
  const { fetched, bytesFetched } = kubernetes.server;
  t.diagnostic(`${bytesFetched()} bytes gzipped in ${fetched.length} requests`);
  assert.ok((await fresh.locator(".note").count()) > 800);
  assert.ok(bytesFetched() < 300_000);
});

test("a long history is picked from by series, and fits a phone", async () => {
  const phone = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await visit(phone, kubernetes, "?from=1.24.9&to=1.27.3");
  await phone.getByLabel("You have: Series").selectOption("1.25");
  await phone.getByRole("heading", { name: /^Upgrade from v1\.25\.\d+ to v1\.27\.3$/ }).waitFor();
  await phone.getByRole("link", { name: /^Bug fix \d+$/ }).click();
  assert.ok(await phone.locator("#bug .note").first().isVisible());
  await phone.getByRole("link", { name: "Summary" }).click();
  await phone.locator(".upgrade-back").waitFor({ state: "hidden" });
  await phone.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  assert.ok(await phone.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a shared link to a folded part opens it", async () => {
  await visit(page, kubernetes, "?from=1.24.9&to=1.27.3#dependencies");
  await page.locator("#dependencies[open]").waitFor();
  assert.ok((await page.locator("#dependencies").boundingBox()).y < 200);
});
