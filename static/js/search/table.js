// What index.json says of every entry: the result it belongs to, its version and its facets.

import { readNumbers } from "./numbers.js";

/**
 * A facet, as src/search/column.rs describes it.
 * @typedef {{values: {slug: string, label: string}[], sets: number[][], cells: Uint32Array}} Column
 */

/** @typedef {{name: string, series: string}} Version */

/** @typedef {ReturnType<typeof parseTable>} Table */

/** As `EntryKind` in src/search/mod.rs. */
const ROLE = { note: 0, prose: 1, repeat: 2 };

/**
 * @param {{values: string[][], sets: number[][], cells: string}} json
 * @returns {Column}
 */
export function readColumn({ values, sets, cells }) {
  return { values: values.map(([label, slug = label.toLowerCase()]) => ({ slug, label })), sets, cells: readNumbers(cells) };
}

/** @param {string} text */
export function parseTable(text) {
  const json = JSON.parse(text);
  const roles = readNumbers(json.roles);
  /** The first entry of each entry's result. */
  const leads = new Uint32Array(roles.length);
  roles.forEach((role, entry) => (leads[entry] = role === ROLE.repeat ? leads[entry - 1] : entry));

  /** @type {Version[]} */
  const versions = json.versions;
  const series = [...new Set(versions.map((version) => version.series))];
  return {
    leads,
    isNote: (/** @type {number} */ entry) => roles[leads[entry]] === ROLE.note,
    /** Oldest first. */
    versions,
    /**
     * An entry's cell is its version counting from 1, and the version's value is its series.
     * @type {Column}
     */
    series: {
      values: series.map((slug) => ({ slug, label: slug })),
      sets: [[], ...versions.map((version) => [series.indexOf(version.series)])],
      cells: readNumbers(json.versionCells),
    },
    facets: new Map(Object.entries(json.facets).map(([name, column]) => [name, readColumn(column)])),
    /** How many of an entry's first parts are its title and heading. */
    headingLengths: readNumbers(json.headingLengths),
    hasAuthors: /** @type {boolean} */ (json.hasAuthors),
    firstKeys: /** @type {string[]} */ (json.firstKeys),
    rowsPerFile: /** @type {number} */ (json.rowsPerFile),
    enclosed: /** @type {Record<string, string>} */ (json.enclosed),
  };
}
