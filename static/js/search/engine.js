// From a search to its results in order. Nothing here touches the page.

import { Files } from "./files.js";
import { parseShard, scoreEntries, shardsFor } from "./lookup.js";
import { parseQuery } from "./query.js";
import { facetFilter, sift, versionFilter } from "./sieve.js";
import { parseTable, readColumn } from "./table.js";

/** @import { Gate } from "./files.js" */
/** @import { Phrase } from "./query.js" */
/** @import { State } from "./state.js" */
/** @import { Column, Table } from "./table.js" */

/**
 * @typedef {object} Answer
 * @property {Table} table
 * @property {Phrase[]} phrases
 * @property {number[]} results The entry to show for each result.
 * @property {number} unfiltered How many results the words alone have.
 * @property {Map<string, import("./sieve.js").Counts>} counts By filter.
 */

/**
 * Stands in for a facet that the URL names and the site lacks.
 * @type {Column}
 */
const NO_VALUES = { values: [], sets: [[]], cells: new Uint32Array() };

export class Engine {
  #files;

  /** @param {string} table The URL of index.json. */
  constructor(table) {
    this.#files = new Files(table);
  }

  /**
   * @param {State} state
   * @param {Gate} gate
   * @param {{countAuthors?: boolean}} options
   * @returns {Promise<Answer>}
   */
  async search(state, gate, { countAuthors = false } = {}) {
    const table = await this.table(gate);
    const phrases = parseQuery(state.q);
    const withAuthors = table.hasAuthors && (countAuthors || state.chosen.author.length > 0);
    const [scores, authors] = await Promise.all([
      phrases.length > 0 ? this.#score(phrases, table, gate) : undefined,
      withAuthors ? this.#files.read("authors.json", (text) => readColumn(JSON.parse(text)), gate) : undefined,
    ]);

    // Punctuation alone finds nothing, where no query at all lists every change.
    const everything = state.q.trim() ? [] : Array.from(table.leads.keys()).filter(table.isNote);
    const entries = scores ? Array.from(Uint32Array.from(scores.keys()).sort()) : everything;
    const filters = Object.entries(state.chosen).map(([facet, slugs]) =>
      facetFilter(facet, (facet === "author" ? authors : table.facets.get(facet)) ?? NO_VALUES, slugs),
    );
    const { passed, counts } = sift(entries, [...filters, versionFilter(table, state)], table.leads);
    const results = order(passed, (entry) => scores?.get(entry) ?? 0, table, state.sort);
    return { table, phrases, results, counts, unfiltered: new Set(entries.map((entry) => table.leads[entry])).size };
  }

  /** @param {Gate} gate */
  async table(gate) {
    const table = await this.#files.read("index.json", parseTable, gate);
    this.#files.enclosed = table.enclosed;
    return table;
  }

  /**
   * The HTML of some entries.
   * @param {number[]} entries
   * @param {Gate} gate
   */
  async rows(entries, gate) {
    const { rowsPerFile } = await this.table(gate);
    const row = async (/** @type {number} */ entry) => {
      const name = `rows-${Math.floor(entry / rowsPerFile)}.txt`;
      return (await this.#files.read(name, (text) => text.split("\0"), gate))[entry % rowsPerFile];
    };
    return Promise.all(entries.map(row));
  }

  /**
   * @param {Phrase[]} phrases
   * @param {Table} table
   * @param {Gate} gate
   */
  async #score(phrases, { firstKeys }, gate) {
    const read = (/** @type {number} */ shard) => this.#files.read(`words-${shard}.txt`, parseShard, gate);
    const terms = phrases.flat();
    const shards = await Promise.all(terms.map((term) => Promise.all(shardsFor(term, firstKeys).map(read))));
    return scoreEntries(phrases, new Map(terms.map((term, index) => [term, shards[index].flat()])));
  }
}

/**
 * The best entry of each result, in the order asked for.
 * @param {number[]} entries In ascending order.
 * @param {(entry: number) => number} score
 * @param {Table} table
 * @param {string} sort
 */
function order(entries, score, { leads, series, isNote }, sort) {
  /** @type {{entry: number, score: number, version: number}[]} */
  const results = [];
  for (const entry of entries) {
    const result = { entry, score: score(entry), version: series.cells[entry] };
    const last = results.at(-1);
    if (!last || leads[last.entry] !== leads[entry]) results.push(result);
    else if (result.score > last.score) results[results.length - 1] = result;
  }
  // A page has no version. It leads among equals by relevance, and comes last in a history.
  const standing = (/** @type {typeof results[0]} */ { entry, version }) => (isNote(entry) ? 1 : version ? 2 : 0);
  if (sort === "relevance") {
    results.sort((a, b) => b.score - a.score || standing(a) - standing(b) || b.version - a.version);
  } else {
    const direction = sort === "oldest" ? 1 : -1;
    results.sort((a, b) => Number(!a.version) - Number(!b.version) || direction * (a.version - b.version));
  }
  return results.map(({ entry }) => entry);
}
