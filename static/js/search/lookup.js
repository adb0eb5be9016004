// Which entries hold a query's phrases, and how well, from the shards of words.

import { readNumbers } from "./numbers.js";
import { chain, matchesIn, shift } from "./query.js";
import { partsOf, squash } from "./text.js";

/** @import { Match, Phrase, Term } from "./query.js" */

/** @typedef {{word: string, letters: string, places: string}} Posting */

/** @typedef {Map<number, Match[]>} MatchesByEntry */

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
  const bytes = new TextEncoder().encode(term.letters).subarray(0, KEY_BYTES);
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const lowest = key.padEnd(KEY_BYTES * 2, "0");
  const highest = term.prefix ? key.padEnd(KEY_BYTES * 2, "f") : lowest;
  const reaches = (/** @type {number} */ shard) => shard + 1 === firstKeys.length || firstKeys[shard + 1] > lowest;
  return firstKeys.flatMap((first, shard) => (first <= highest && reaches(shard) ? shard : []));
}

/**
 * A score for each entry that holds every phrase. Exact spellings count most, and then
 * words that stand together as they do in the query.
 * @param {Phrase[]} phrases
 * @param {Map<Term, Posting[]>} postings The contents of each term's shards.
 */
export function scoreEntries(phrases, postings) {
  const found = phrases.map((phrase) => {
    const byTerm = phrase.map((term) => findTerm(term, postings.get(term) ?? []));
    if (byTerm.length === 1) return byTerm[0];
    return new Map(inAll(byTerm, chain).filter(([, matches]) => matches.length > 0));
  });
  return new Map(inAll(found, score));
}

/** @param {Match[][]} byPhrase */
function score(byPhrase) {
  let points = 0;
  byPhrase.forEach((matches, index) => {
    points += matches.reduce((best, { quality }) => Math.max(best, quality), 0);
    if (index > 0 && chain([byPhrase[index - 1], matches]).length > 0) points += 1 / byPhrase.length;
  });
  return points;
}

/**
 * The entries that every map has, each with what `combine` makes of its matches.
 * @template T
 * @param {MatchesByEntry[]} maps
 * @param {(matches: Match[][]) => T} combine
 * @returns {[number, T][]}
 */
function inAll(maps, combine) {
  const smallest = maps.reduce((a, b) => (a.size <= b.size ? a : b));
  const shared = [...smallest.keys()].filter((entry) => maps.every((map) => map.has(entry)));
  return shared.map((entry) => [entry, combine(maps.map((map) => map.get(entry) ?? []))]);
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
    if (!letters.includes(term.letters) || seen.has(word)) continue;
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
