// From a search to its results in order. Nothing here touches the page.

import { find } from "../dom.js";
import { FetchError, Files } from "./files.js";
import { readForgivingly } from "./forgive.js";
import { findPhrase, parseShard, shardsFor } from "./lookup.js";
import { addNamed } from "./names.js";
import { scoreEntries } from "./rank.js";
import { facetFilter, sift, versionFilter } from "./sieve.js";
import { parseVocabulary } from "./spelling.js";
import { parseTable, readColumn } from "./table.js";

/** @import { Gate } from "./files.js" */
/** @import { Phrase } from "./query.js" */
/** @import { State } from "./state.js" */
/** @import { Column, Table } from "./table.js" */

/**
 * @typedef {object} Answer
 * @property {Table} table
 * @property {Phrase[]} phrases What was searched for.
 * @property {boolean} isChanged Whether that is other than the query, which found nothing.
 * @property {string[]} dropped The words of the query that were left out.
 * @property {number[]} results The entry to show for each result.
 * @property {number} unfiltered How many results the words alone have.
 * @property {Map<string, import("./sieve.js").Counts>} counts By filter.
 */

/**
 * Stands in for a facet that the URL names and the site lacks.
 * @type {Column}
 */
const NO_VALUES = { values: [], sets: [[]], cells: new Uint32Array() };

/**
 * The engine for a page other than the search page, which alone names the index: its address
 * changes with every edit to the site, and no other page should have to.
 * @param {string} searchPage
 */
export async function connect(searchPage) {
  const response = await fetch(searchPage, { cache: "no-cache" });
  if (!response.ok) throw new FetchError(response);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return new Engine(find(page, ".search", HTMLElement).dataset.index ?? "");
}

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
    const withAuthors = table.hasAuthors && (countAuthors || state.chosen.author.length > 0);
    const [{ findings, isChanged, dropped }, authors] = await Promise.all([
      readForgivingly(state.q, this.#index(table, gate)),
      withAuthors ? this.#files.read("authors.json", (text) => readColumn(JSON.parse(text)), gate) : undefined,
    ]);

    const scores = scoreEntries(findings, table.headingLengths);
    // Punctuation alone finds nothing, where no query at all lists every change.
    const entries = state.q.trim()
      ? Array.from(Uint32Array.from(scores.keys()).sort())
      : Array.from(table.leads.keys()).filter(table.isNote);
    const filters = Object.entries(state.chosen).map(([facet, slugs]) =>
      facetFilter(facet, (facet === "author" ? authors : table.facets.get(facet)) ?? NO_VALUES, slugs),
    );
    const { passed, counts } = sift(entries, [...filters, versionFilter(table, state)], table.leads);
    const results = order(passed, (entry) => scores.get(entry) ?? 0, table, state.sort);
    const unfiltered = new Set(entries.map((entry) => table.leads[entry])).size;
    return { table, phrases: findings.map(({ phrase }) => phrase), isChanged, dropped, results, counts, unfiltered };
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
      const name = `rows-${Math.floor(entry / rowsPerFile)}.bin`;
      return (await this.#files.read(name, (text) => text.split("\0"), gate))[entry % rowsPerFile];
    };
    return Promise.all(entries.map(row));
  }

  /**
   * @param {Table} table
   * @param {Gate} gate
   * @returns {import("./forgive.js").Index}
   */
  #index(table, gate) {
    const read = (/** @type {number} */ shard) => this.#files.read(`words-${shard}.bin`, parseShard, gate);
    return {
      size: table.leads.length,
      vocabulary: (length) => this.#files.read(`vocabulary-${length}.txt`, parseVocabulary, gate),
      async find(phrase) {
        const shards = await Promise.all(phrase.terms.map((term) => Promise.all(shardsFor(term, table.firstKeys).map(read))));
        const matches = findPhrase(phrase, shards.map((ofTerm) => ofTerm.flat()));
        if (phrase.type === "word") addNamed(matches, phrase.terms[0], table);
        return { phrase, matches };
      },
    };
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
