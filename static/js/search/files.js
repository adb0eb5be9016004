// Fetches the files of an index, each once.

import { textOf } from "../gunzip.js";

/**
 * Awaited before each download. It may wait for typing to pause, and throws to call the search off.
 * @typedef {() => Promise<void>} Gate
 */

export class FetchError extends Error {
  /** @param {Response} response */
  constructor(response) {
    super(`${response.url}: ${response.status}`);
    /** The site was probably published again since this page was loaded. */
    this.gone = response.status === 404;
  }
}

export class Files {
  #table;
  /** @type {Map<string, Promise<unknown>>} */
  #read = new Map();
  /** @type {Record<string, string>} */
  enclosed = {};

  /** @param {string} table The URL of index.json, which the other files lie beside. */
  constructor(table) {
    this.#table = new URL(table, document.baseURI);
  }

  /**
   * A file as `parse` reads it. A failure is not remembered, so asking again tries again.
   * @template T
   * @param {string} name
   * @param {(text: string) => T} parse
   * @param {Gate} gate
   * @returns {Promise<T>}
   */
  async read(name, parse, gate) {
    if (!this.#read.has(name) && !(name in this.enclosed)) await gate();
    if (!this.#read.has(name)) {
      const parsed = this.#text(name).then(parse);
      parsed.catch(() => this.#read.delete(name));
      this.#read.set(name, parsed);
    }
    return /** @type {Promise<T>} */ (this.#read.get(name));
  }

  /** @param {string} name */
  async #text(name) {
    if (name in this.enclosed) return this.enclosed[name];
    const response = await fetch(new URL(name, this.#table));
    if (!response.ok) throw new FetchError(response);
    return textOf(response);
  }
}
