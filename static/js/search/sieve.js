// Applies filters to entries, and counts what each other choice would give.

/** @import { Column, Table } from "./table.js" */

/**
 * A column, and for each of its sets whether an entry may have it.
 * @typedef {{name: string, column: Column, admits: boolean[]}} Filter
 */

/**
 * How many results there would be with this filter set to each of its values, or lifted.
 * @typedef {{values: {slug: string, label: string, count: number}[], lifted: number}} Counts
 */

/**
 * @param {string} name
 * @param {Column} column
 * @param {string[]} slugs
 * @returns {Filter}
 */
export function facetFilter(name, column, slugs) {
  const wanted = column.values.map(({ slug }) => slugs.includes(slug));
  return { name, column, admits: column.sets.map((set) => slugs.length === 0 || set.some((id) => wanted[id])) };
}

/**
 * Both ends are included, and a series stands for all its versions. An unknown end admits nothing.
 * @param {Table} table
 * @param {{from: string, to: string}} range
 * @returns {Filter}
 */
export function versionFilter({ versions, series }, { from, to }) {
  const places = (/** @type {string} */ end) =>
    versions.flatMap((version, place) => (!end || version.name === end || version.series === end ? place : []));
  const first = places(from).at(0) ?? Infinity;
  const last = places(to).at(-1) ?? -1;
  const admits = [!from && !to, ...versions.map((_, place) => first <= place && place <= last)];
  return { name: "versions", column: series, admits };
}

/**
 * The entries that pass every filter. One note has to pass them all: a change that is a bug in one
 * release and a feature in another is not a bug of the second.
 * @param {number[]} entries In ascending order, which keeps the entries of a result together.
 * @param {Filter[]} filters
 * @param {Uint32Array} leads
 */
export function sift(entries, filters, leads) {
  const tallies = filters.map(({ column }) => new Tally(column));
  const passed = [];
  for (const entry of entries) {
    let failures = 0;
    let failed = -1;
    for (let index = 0; index < filters.length; index++) {
      if (filters[index].admits[filters[index].column.cells[entry] ?? 0]) continue;
      failures++;
      failed = index;
    }
    if (failures === 0) {
      passed.push(entry);
      for (const tally of tallies) tally.add(entry, leads[entry]);
    } else if (failures === 1) {
      tallies[failed].add(entry, leads[entry]);
    }
  }
  return { passed, counts: new Map(filters.map(({ name }, index) => [name, tallies[index].counts()])) };
}

/** Counts results, not entries, for each value of a column. */
class Tally {
  #column;
  #counts;
  #lastLeads;
  #total = 0;
  #lastLead = -1;

  /** @param {Column} column */
  constructor(column) {
    this.#column = column;
    this.#counts = new Uint32Array(column.values.length);
    this.#lastLeads = new Int32Array(column.values.length).fill(-1);
  }

  /**
   * @param {number} entry
   * @param {number} lead
   */
  add(entry, lead) {
    if (this.#lastLead !== lead) this.#total++;
    this.#lastLead = lead;
    for (const id of this.#column.sets[this.#column.cells[entry] ?? 0]) {
      if (this.#lastLeads[id] !== lead) this.#counts[id]++;
      this.#lastLeads[id] = lead;
    }
  }

  /** @returns {Counts} */
  counts() {
    const values = this.#column.values.map((value, id) => ({ ...value, count: this.#counts[id] }));
    return { values, lifted: this.#total };
  }
}
