// How well each entry answers a whole query.

import { chain } from "./match.js";

/** @import { Finding } from "./lookup.js" */
/** @import { Match } from "./match.js" */

/** What an entry loses for each phrase that it has only loosely, or lacks. Nothing makes up for one. */
const COST = { loose: 1e3, absent: 1e5 };

/** Less than lies between a part of a word and the word as written. A heading that says no more gains the most. */
const IN_HEADING = { least: 1.2, most: 1.8 };

/**
 * The entries that hold every phrase that they must.
 * @param {Finding[]} findings
 */
export function entriesWithAll(findings) {
  const needed = findings.filter(({ phrase }) => phrase.type !== "value").map(({ matches }) => matches);
  const [fewest, ...others] = needed.sort((a, b) => a.size - b.size);
  return fewest ? [...fewest.keys()].filter((entry) => others.every((matches) => matches.has(entry))) : [];
}

/**
 * A score for each of those. Exact spellings count most, then headings, and then words that stand
 * together as they do in the query.
 * @param {Finding[]} findings
 * @param {Uint32Array} headingLengths For each entry, how many of its first parts are its title and heading.
 */
export function scoreEntries(findings, headingLengths) {
  const byPhrase = (/** @type {number} */ entry) => findings.map(({ matches }) => preferExact(matches.get(entry) ?? []));
  return new Map(entriesWithAll(findings).map((entry) => [entry, score(byPhrase(entry), headingLengths[entry])]));
}

/** @param {Match[]} matches */
function preferExact(matches) {
  const exact = matches.filter(({ quality }) => quality >= 0);
  return exact.length > 0 ? exact : matches;
}

/**
 * @param {Match[][]} byPhrase
 * @param {number} headingLength
 */
function score(byPhrase, headingLength) {
  /** @param {Match} match */
  function worth({ first, end, quality }) {
    if (first < 0 || end > headingLength) return quality;
    return quality + IN_HEADING.least + ((IN_HEADING.most - IN_HEADING.least) * (end - first)) / headingLength;
  }
  let points = 0;
  byPhrase.forEach((matches, index) => {
    if (matches.length === 0) points -= COST.absent;
    else points += matches.reduce((best, match) => Math.max(best, worth(match)), -Infinity);
    if (matches[0]?.quality < 0) points -= COST.loose;
    if (index > 0 && chain([byPhrase[index - 1], matches]).length > 0) points += 1 / byPhrase.length;
  });
  return points;
}
