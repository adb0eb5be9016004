// Finds the release that a URL names, or those nearest to it.

/** @import { Release } from "./data.js" */

/**
 * A version's numbers, and what follows them. It may start with `v`.
 * @param {string} version
 */
function read(version) {
  const [, numbers = "", rest = ""] = version.toLowerCase().match(/^v?(\d+(?:\.\d+)*)?([^+]*)/) ?? [];
  return { numbers: numbers.split(".").filter(Boolean).map(Number), suffix: rest.replace(/^[-._]|[-._](?=\d)/g, "") };
}

/**
 * Positive if `a` is the higher, and 0 for two spellings of one version: `1.2` and `1.2.0`.
 * Pre-releases are only told apart, since none is ever looked for by its order.
 * @param {string} a
 * @param {string} b
 */
function compare(a, b) {
  const [ours, theirs] = [read(a), read(b)];
  for (let at = 0; at < Math.max(ours.numbers.length, theirs.numbers.length); at++) {
    const difference = (ours.numbers[at] ?? 0) - (theirs.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  if (ours.suffix === theirs.suffix) return 0;
  return ours.suffix === "" ? 1 : -1;
}

/**
 * The place of the release that `wanted` names, with or without `v` and trailing zeros, or -1.
 * @param {Release[]} releases
 * @param {string} wanted
 */
export function findRelease(releases, wanted) {
  const bare = wanted.toLowerCase().replace(/^v/, "");
  const exact = releases.findIndex(({ name }) => name.toLowerCase() === bare);
  return exact >= 0 ? exact : releases.findIndex(({ name }) => compare(name, wanted) === 0);
}

/**
 * The stable releases on either side of a version, oldest first; the newest, if it is no version.
 * @param {Release[]} releases
 * @param {string} wanted
 */
export function nearestReleases(releases, wanted) {
  const listed = releases.filter(({ duplicate }) => !duplicate);
  const offered = listed.some(({ stable }) => stable) ? listed.filter(({ stable }) => stable) : listed;
  const isVersion = read(wanted).numbers.length > 0;
  const above = offered.filter(({ name }) => isVersion && compare(name, wanted) > 0).length;
  const first = Math.max(above - 2, 0);
  return offered.slice(first, first + 4).reverse();
}
