// The buttons above the results: the filters in use, and which to loosen when nothing is left.

import { element } from "../dom.js";
import { filtersInUse, without } from "./state.js";

/** @import { Answer } from "./engine.js" */
/** @import { State } from "./state.js" */

/**
 * A button that leads to another search.
 * @typedef {{label: string, state: State}} Offer
 */

/**
 * The page's words, and what it calls each filter.
 * @typedef {{say: import("../words.js").Say, nameOf: (filter: string) => string}} Wording
 */

/**
 * One offer for each value in use, to drop it.
 * @param {State} state
 * @param {Answer} answer
 * @param {Wording} wording
 * @returns {Offer[]}
 */
export function removals(state, { counts }, { say, nameOf }) {
  /** @type {(filter: string, value: string) => string} */
  const labelled = (filter, value) => say("search_chosen", { filter: nameOf(filter), value });
  const values = Object.entries(state.chosen).flatMap(([facet, slugs]) =>
    slugs.map((slug) => {
      const value = counts.get(facet)?.values.find((known) => known.slug === slug)?.label ?? slug;
      const chosen = { ...state.chosen, [facet]: slugs.filter((other) => other !== slug) };
      return { label: facet === "urgent" ? nameOf(facet) : labelled(facet, value), state: { ...state, chosen } };
    }),
  );
  const ends = /** @type {const} */ (["from", "to"]).filter((end) => state[end]);
  return [...values, ...ends.map((end) => ({ label: labelled(end, state[end]), state: { ...state, [end]: "" } }))];
}

/**
 * For a search without results, the filters whose loss would bring some, the most first.
 * @param {State} state
 * @param {Answer} answer
 * @param {Wording} wording
 * @returns {Offer[]}
 */
export function loosenings(state, { counts, unfiltered }, { say, nameOf }) {
  const filters = filtersInUse(state);
  const helpful = filters
    .map((filter) => ({ filter, gain: counts.get(filter)?.lifted ?? 0 }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .map(({ filter, gain }) => ({
      label: say("search_loosen", { filter: nameOf(filter), n: gain }),
      state: without(state, filter),
    }));
  if (helpful.length > 0 || unfiltered === 0) return helpful;
  return [{ label: say("search_loosen_all", { n: unfiltered }), state: filters.reduce(without, state) }];
}

/**
 * @param {Offer} offer
 * @param {(state: State) => void} go
 */
export function offerButton({ label, state }, go) {
  return element("button", { type: "button", className: "button", onclick: () => go(state) }, label);
}
