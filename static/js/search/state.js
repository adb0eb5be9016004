// A search as it is written in a URL.

import { FACETS } from "../facets.js";

/**
 * @typedef {object} State
 * @property {string} q
 * @property {Record<string, string[]>} chosen The values wanted of each facet. Any one will do.
 * @property {string} from A version, a series or nothing.
 * @property {string} to
 * @property {string} sort
 */

const FILTERS = [...FACETS, "author", "package", "urgent"];
const SORTS = ["relevance", "newest", "oldest"];

/**
 * @param {URLSearchParams} parameters
 * @returns {State}
 */
export function readState(parameters) {
  const version = (/** @type {string} */ name) => (parameters.get(name) ?? "").trim().replace(/^v(?=\d)/i, "");
  const slugs = (/** @type {string} */ facet) => {
    const given = parameters.getAll(facet).map((value) => value.trim().toLowerCase().replace(/^@/, ""));
    if (facet === "urgent") return given.some((value) => value !== "0" && value !== "false") ? ["1"] : [];
    return [...new Set(given.filter(Boolean))];
  };
  return {
    q: parameters.get("q") ?? "",
    chosen: Object.fromEntries(FILTERS.map((facet) => [facet, slugs(facet)])),
    from: version("from"),
    to: version("to"),
    sort: SORTS.find((sort) => sort === parameters.get("sort")) ?? SORTS[0],
  };
}

/**
 * The query string of a search, with its question mark, leaving out all that is as usual.
 * @param {State} state
 */
export function writeState({ q, chosen, from, to, sort }) {
  const facets = Object.entries(chosen).flatMap(([facet, slugs]) => slugs.map((slug) => [facet, slug]));
  const pairs = [["q", q], ...facets, ["from", from], ["to", to], ["sort", sort === SORTS[0] ? "" : sort]];
  const text = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/**
 * The same search without one filter, which is a facet or "versions".
 * @param {State} state
 * @param {string} filter
 * @returns {State}
 */
export function without(state, filter) {
  if (filter === "versions") return { ...state, from: "", to: "" };
  return { ...state, chosen: { ...state.chosen, [filter]: [] } };
}

/**
 * The filters that a search uses.
 * @param {State} state
 */
export function filtersInUse({ chosen, from, to }) {
  return [...FILTERS.filter((facet) => chosen[facet].length > 0), ...(from || to ? ["versions"] : [])];
}
