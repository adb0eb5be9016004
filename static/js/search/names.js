// The name of a SIG, kind or area counts as a word of its notes.

import { QUALITY, matchesIn } from "./match.js";
import { partsOf, wordsOf } from "./text.js";

/** @import { MatchesByEntry } from "./lookup.js" */
/** @import { Term } from "./query.js" */
/** @import { Table } from "./table.js" */

/** It is nowhere in the text, and so beside no other match. */
const BY_NAME = [{ first: -2, end: -1, quality: QUALITY.name }];

/**
 * Adds the entries that are filed under a name with this word in it.
 * @param {MatchesByEntry} matches
 * @param {Term} term
 * @param {Table} table
 */
export function addNamed(matches, term, { facets }) {
  const whole = { ...term, prefix: false };
  const isIn = (/** @type {string} */ name) =>
    wordsOf(name).some(({ text }) => matchesIn(whole, text, partsOf(text)).length > 0);
  for (const [facet, { values, sets, cells }] of facets) {
    // Its one value is a switch, whose label is no name.
    if (facet === "urgent") continue;
    // `sig/node` is how a label on GitHub has it.
    const isNamed = values.map(({ slug, label }) => term.written === `${facet}/${slug}` || isIn(`${slug} ${label}`));
    if (!isNamed.includes(true)) continue;
    const hasName = sets.map((set) => set.some((id) => isNamed[id]));
    cells.forEach((cell, entry) => hasName[cell] && !matches.has(entry) && matches.set(entry, BY_NAME));
  }
}
