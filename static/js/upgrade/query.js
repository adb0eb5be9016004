// The page's whole state, which lives in its URL.

import { FACETS } from "../facets.js";
import { filterOf } from "./filter.js";
import { namesIn } from "./names.js";

/**
 * An empty package or version stands for the default.
 * @typedef {{ package: string, from: string, to: string, filter: import("./filter.js").Filter }} Query
 */

/**
 * @param {string} search
 * @returns {Query}
 */
export function readQuery(search) {
  const parameters = new URLSearchParams(search);
  /** @param {string} name */
  const one = (name) => parameters.get(name)?.trim() ?? "";
  /** @param {string} name */
  const all = (name) => parameters.getAll(name).filter(Boolean);
  const filter = filterOf(all, [...new Set(all("mentions").flatMap(namesIn))]);
  return { package: one("package"), from: one("from"), to: one("to"), filter };
}

/**
 * The query as the `?…` of a URL.
 * @param {Query} query
 */
export function writeQuery({ filter, ...ends }) {
  const parameters = [
    ["package", ends.package],
    ["from", ends.from],
    ["to", ends.to],
    ...FACETS.flatMap((facet) => filter[facet].map((value) => [facet, value])),
    ...filter.mentions.map((name) => ["mentions", name]),
  ];
  return `?${new URLSearchParams(parameters.filter(([, value]) => value))}`;
}
