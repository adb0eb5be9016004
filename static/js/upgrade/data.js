// Fetches what the build decided. src/render/upgrade/ writes it.
// A release is known by its place in the index, where the newest is 0.

import { FACETS } from "../facets.js";
import { textOf } from "../gunzip.js";

/**
 * @typedef {object} Release
 * @property {string} name The version as URLs spell it.
 * @property {string} label
 * @property {string} series Empty for unreleased changes.
 * @property {string} url
 * @property {number} bundle The file that has its notes.
 * @property {number[]} parents
 * @property {number} [repeats] The last of the pre-releases whose notes it repeats.
 * @property {boolean} [stable]
 * @property {boolean} [draft]
 * @property {boolean} [prerelease]
 * @property {string} [toolchain] The version that it is built with.
 * @property {boolean} [duplicate] Whether it is a second section of the version before it.
 *
 * @typedef {object} Advisory
 * @property {string} cve
 * @property {string} headline
 * @property {string | null} rating
 * @property {boolean} inferred
 * @property {string} url
 * @property {[first: number, last: number][]} affects Runs of releases.
 *
 * @typedef {object} Index
 * @property {number} from With `to`, the upgrade to show when the URL names none.
 * @property {number} to
 * @property {Release[]} releases
 * @property {string[]} bundles
 * @property {Advisory[]} advisories
 * @property {[slug: string, name: string][]} kinds
 * @property {boolean} has_kinds Whether any note states its kind.
 * @property {string} toolchain
 *
 * @typedef {object} Note
 * @property {number} release
 * @property {number} change
 * @property {number[]} also The releases that have another note of the change.
 * @property {{ need: string, inferred: boolean, url: string } | null} action
 * @property {Record<string, string[]>} values The slugs of its values, by facet.
 * @property {string | null} inferredKind
 * @property {string} text
 * @property {string} html
 *
 * @typedef {object} Notice
 * @property {number} place Its release.
 * @property {string | null} title
 * @property {string} url
 * @property {boolean} required
 * @property {Set<number>} [repeatedIn] The later releases of a report that have it word for word.
 * @property {string} text
 * @property {string} html
 *
 * @typedef {{ name: string, from: string | null, to: string | null }} Move
 * @typedef {(release: number) => { notes: Note[], notices: Notice[], moves: Move[] }} Contents
 */

/**
 * Fetches each URL once. A failure is forgotten, so that it can be tried again.
 * @template T
 * @param {(text: string) => T} parse
 * @returns {(url: string) => Promise<T>}
 */
function fetcher(parse) {
  /** @type {Map<string, Promise<T>>} */
  const fetched = new Map();
  /** @param {string} url */
  const download = async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return parse(await textOf(response));
  };
  return (url) => {
    const parsed = fetched.get(url) ?? download(url);
    fetched.set(url, parsed);
    parsed.catch(() => fetched.delete(url));
    return parsed;
  };
}

/** @type {(url: string) => Promise<Index>} */
export const fetchIndex = fetcher(JSON.parse);

const fetchBundle = fetcher((bundle) => {
  const records = bundle.split("\0");
  /** @type {[[number, Move[]][], Notice[]]} */
  const [moves, notices] = JSON.parse(records[0]);
  /** @type {Note[]} */
  const notes = [];
  for (let at = 1; at < records.length; at += 2) {
    const [release, change, also, action, slugs, text, inferredKind] = JSON.parse(records[at]);
    const values = Object.fromEntries(FACETS.map((facet, place) => [facet, slugs[place]]));
    notes.push({ release, change, also, action, values, inferredKind, text, html: records[at + 1] });
  }
  return { notes, notices, moves: new Map(moves) };
});

/**
 * Fetches the notes, notices and dependency moves of some releases.
 * @param {Index} index
 * @param {number[]} releases
 * @returns {Promise<Contents>}
 */
export async function fetchContents(index, releases) {
  const wanted = new Set(releases.map((release) => index.releases[release].bundle));
  const bundles = await Promise.all(index.bundles.map((url, at) => (wanted.has(at) ? fetchBundle(url) : undefined)));
  return (release) => {
    const bundle = bundles[index.releases[release].bundle];
    return {
      notes: bundle?.notes.filter((note) => note.release === release) ?? [],
      notices: bundle?.notices.filter((notice) => notice.place === release) ?? [],
      moves: bundle?.moves.get(release) ?? [],
    };
  };
}
