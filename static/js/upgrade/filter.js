// Which notes to show, by the rules of src/export/filter.rs: different filters are ANDed, repeats
// of one ORed.

import { FACETS } from "../facets.js";

/** @import { Note } from "./data.js" */
/** @import { Plan } from "./plan.js" */

/**
 * The wanted values of each facet, and under `mentions` the reader's own names.
 * @typedef {Record<string, string[]>} Filter
 */

/**
 * @param {(facet: string) => string[]} valuesOf
 * @param {string[]} mentions
 * @returns {Filter}
 */
export function filterOf(valuesOf, mentions) {
  return { ...Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])), mentions };
}

export const NO_FILTER = filterOf(() => [], []);

/** @param {Filter} filter */
export function isFiltering(filter) {
  return Object.values(filter).some((values) => values.length > 0);
}

/**
 * Advisories and notices are kept whatever the filter: they belong to no SIG or kind.
 * @param {Plan} plan
 * @param {Filter} filter
 * @returns {Plan}
 */
export function narrow(plan, filter) {
  /** @param {Note[]} notes */
  const kept = (notes) => notes.filter((note) => keeps(filter, note));
  return {
    ...plan,
    notes: kept(plan.notes),
    hiddenActions: plan.notes.filter((note) => note.action && !keeps(filter, note)),
    alreadyHave: kept(plan.alreadyHave),
    missing: kept(plan.missing),
    dependencies: plan.dependencies.filter(({ name }) => isMentionedIn(filter.mentions, name)),
  };
}

/**
 * The names that none of some texts has.
 * @param {string[]} names
 * @param {string[]} texts
 */
export function unmatched(names, texts) {
  const all = names.length > 0 ? texts.join("\n") : "";
  return names.filter((name) => !isMentionedIn([name], all));
}

/**
 * How many notes each of a facet's values has, among those that the other filters keep.
 * @param {Note[]} notes
 * @param {Filter} filter
 * @param {string} facet
 */
export function countValues(notes, filter, facet) {
  const others = { ...filter, [facet]: [] };
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const note of notes.filter((one) => keeps(others, one))) {
    for (const value of note.values[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/**
 * @param {Filter} filter
 * @param {Note} note
 */
function keeps(filter, note) {
  /** @param {string} facet */
  const fits = (facet) => filter[facet].length === 0 || filter[facet].some((value) => note.values[facet].includes(value));
  return FACETS.every(fits) && isMentionedIn(filter.mentions, note.text);
}

/**
 * Whether a text has one of the names as a whole: `port` is not in `--secure-port`.
 * @param {string[]} names
 * @param {string} written
 */
function isMentionedIn(names, written) {
  if (names.length === 0) return true;
  const text = written.toLowerCase();
  /** @param {string} name */
  const hasWhole = (name) => {
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      const [before, after] = [text.slice(Math.max(at - 2, 0), at), text.slice(at + name.length, at + name.length + 2)];
      if (!/\w-?$/.test(before) && !/^-?\w/.test(after)) return true;
    }
    return false;
  };
  return names.some((name) => hasWhole(name.toLowerCase()));
}
