// The words of a site that a mistyped word may stand for.

import { fold } from "./text.js";

/** @typedef {{word: string, letters: string, commonness: number}[]} Vocabulary */

/** As in src/search/vocabulary.rs. */
const LENGTHS = { least: 3, most: 18 };

/**
 * @param {string} text
 * @returns {Vocabulary}
 */
export function parseVocabulary(text) {
  return text.split("\n").flatMap((line, commonness) => line.split(" ").map((word) => ({ word, letters: fold(word), commonness })));
}

/**
 * How many slips a word may have. A short one is a single slip from too many others, and with a
 * digit or a joiner it is a name: the CVE next to the one asked for is no answer.
 * @param {string} letters
 */
export function slipsAllowed(letters) {
  if (!/^\p{L}{4,}$/u.test(letters)) return 0;
  return letters.length < 8 ? 1 : 2;
}

/**
 * The words that are the fewest slips away, the most common first.
 * @param {string} letters
 * @param {(length: number) => Promise<Vocabulary>} vocabulary
 */
export async function nearestWords(letters, vocabulary) {
  for (let slips = 1; slips <= slipsAllowed(letters); slips++) {
    const lengths = Array.from({ length: 2 * slips + 1 }, (_, at) => letters.length - slips + at);
    const files = new Set(lengths.map((length) => Math.min(Math.max(length, LENGTHS.least), LENGTHS.most)));
    const words = (await Promise.all([...files].map(vocabulary))).flat();
    const near = words.filter((known) => isWithin(slips, letters, known.letters));
    if (near.length > 0) return near.sort((a, b) => b.commonness - a.commonness).map(({ word }) => word);
  }
  return [];
}

/**
 * A slip is a letter that is wrong, extra or missing, or two that are swapped.
 * @param {number} slips
 * @param {string} typed
 * @param {string} meant
 * @returns {boolean}
 */
function isWithin(slips, typed, meant) {
  if (typed === meant) return true;
  if (slips === 0 || Math.abs(typed.length - meant.length) > slips) return false;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  const skipping = (/** @type {number} */ ofTyped, /** @type {number} */ ofMeant) =>
    isWithin(slips - 1, typed.slice(at + ofTyped), meant.slice(at + ofMeant));
  const isSwap = typed[at] === meant[at + 1] && typed[at + 1] === meant[at];
  return skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (isSwap && skipping(2, 2));
}
