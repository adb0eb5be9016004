// What the runs of affected releases say about one release, as in src/history/affected.rs.

/** @import { Say } from "../words.js" */
/** @import { Advisory, Release } from "./data.js" */

/**
 * @param {Advisory} advisory
 * @param {number} release
 */
export function affects(advisory, release) {
  return advisory.affects.some(([first, last]) => first <= release && release <= last);
}

/**
 * Where an affected release gets its fix, in words, and the release that has it.
 * @param {Advisory} advisory
 * @param {number} release
 * @param {{ releases: Release[], say: Say }} context
 */
export function remedy(advisory, release, { releases, say }) {
  const fix = releases.findLast(({ stable }, place) => place < release && stable && !affects(advisory, place));
  if (!fix) return { words: say("upgrade_no_fix") };
  const word = fix.series === releases[release].series ? "upgrade_fixed_in" : "upgrade_fixed_later";
  return { words: say(word, { release: fix.label }), fix };
}
