// Which entries hold a phrase, from the shards of words.

import { matchesIn, phraseMatches, shift } from "./match.js";
import { readNumbers } from "./numbers.js";
import { partsOf, squash } from "./text.js";

/** @import { Match } from "./match.js" */
/** @import { Phrase, Term } from "./query.js" */

/** @typedef {{word: string, letters: string, places: string}} Posting */

/** @typedef {Map<number, Match[]>} MatchesByEntry */

/** @typedef {{phrase: Phrase, matches: MatchesByEntry}} Finding */

/** As in src/search/shards.rs. */
const KEY_BYTES = 8;

/**
 * @param {string} text
 * @returns {Posting[]}
 */
export function parseShard(text) {
  const lines = text.split("\n").slice(0, -1);
  return lines.map((line) => {
    const [word, places] = line.split(" ");
    return { word, letters: squash(word), places };
  });
}

/**
 * The numbers of the shards that hold every word a term can match.
 * @param {Term} term
 * @param {string[]} firstKeys
 */
export function shardsFor(term, firstKeys) {
  const bytes = new TextEncoder().encode(term.root).subarray(0, KEY_BYTES);
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const lowest = key.padEnd(KEY_BYTES * 2, "0");
  const highest = term.prefix || term.stem ? key.padEnd(KEY_BYTES * 2, "f") : lowest;
  const reaches = (/** @type {number} */ shard) => shard + 1 === firstKeys.length || firstKeys[shard + 1] > lowest;
  return firstKeys.flatMap((first, shard) => (first <= highest && reaches(shard) ? shard : []));
}

/**
 * @param {Phrase} phrase
 * @param {Posting[][]} postings The contents of each term's shards.
 * @returns {MatchesByEntry}
 */
export function findPhrase(phrase, postings) {
  const byTerm = phrase.terms.map((term, at) => findTerm(term, postings[at]));
  if (byTerm.length === 1) return byTerm[0];
  const found = new Map();
  for (const entry of byTerm.reduce((a, b) => (a.size <= b.size ? a : b)).keys()) {
    if (!byTerm.every((entries) => entries.has(entry))) continue;
    const matches = phraseMatches(phrase, byTerm.map((entries) => entries.get(entry) ?? []));
    if (matches.length > 0) found.set(entry, matches);
  }
  return found;
}

/**
 * @param {Term} term
 * @param {Posting[]} postings
 */
function findTerm(term, postings) {
  /** @type {MatchesByEntry} */
  const found = new Map();
  // A word with several matching parts can come from several shards.
  const seen = new Set();
  for (const { word, letters, places } of postings) {
    if (!letters.includes(term.root) || seen.has(word)) continue;
    seen.add(word);
    for (const match of matchesIn(term, word, partsOf(word))) {
      const numbers = readNumbers(places);
      for (let at = 0, entry = 0; at < numbers.length; at += 2) {
        entry += numbers[at];
        const placed = shift(match, numbers[at + 1]);
        const earlier = found.get(entry);
        if (earlier) earlier.push(placed);
        else found.set(entry, [placed]);
      }
    }
  }
  return found;
}
