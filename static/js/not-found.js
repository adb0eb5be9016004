// The 404 page: offers the release nearest to the missing address, and searches for its words.

import { element, find } from "./dom.js";
import { connect } from "./search/engine.js";
import { resultItem } from "./search/results.js";
import { readState, writeState } from "./search/state.js";
import { wordsOn } from "./words.js";

/** @typedef {{title: string, url: string, stable: boolean}} Release */

const SHOWN = 5;
const VERSION = /(?<![a-z\d])v?(\d+(?:\.\d+)+|(?<=v|releases\/|series\/)\d+(?=\/|$))(-?(?:alpha|beta|rc|pre|dev|a|b)\.?\d*(?![a-z]))?/i;
/** Words that say where a page is kept, and not what it is about. */
const FOLDERS = new Set(["404", "index", "releases", "release", "tag", "series", "sigs", "kinds", "areas", "docs"]);

const root = find(document, ".not-found", HTMLElement);
const form = find(root, "form", HTMLFormElement);
const say = wordsOn(root);

/** A URL's path below the site's, as it was typed. */
function pathOf(/** @type {string} */ url) {
  const home = root.dataset.home ?? "/";
  const path = `/${url.startsWith(home) ? url.slice(home.length) : url}`;
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  const decoded = new URLSearchParams(`=${path.replaceAll("&", "%26").replaceAll("+", "%2B")}`).get("") ?? "";
  return decoded.replace(/\.(html?|md|rst|txt|php|json|xml)$/i, "");
}

/** @param {string} path */
function read(path) {
  const [whole = "", digits = "", suffix = ""] = path.match(VERSION) ?? [];
  const words = path.replace(whole, " ").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return {
    numbers: digits ? digits.split(".").map(Number) : [],
    suffix: suffix.toLowerCase().replace(/\W/g, ""),
    words: words.filter((word) => !FOLDERS.has(word)),
  };
}

/**
 * The release of the package that the address names, and in it the one whose first differing
 * number is the latest and differs least. Of equals the newest wins, since it comes first.
 * @param {Release[]} releases
 * @param {ReturnType<typeof read>} wanted
 */
function nearest(releases, wanted) {
  /** @param {Release} release */
  const distance = (release) => {
    const { numbers, suffix, words } = read(pathOf(release.url));
    const gaps = wanted.numbers.map((number, at) => (numbers[at] ?? 0) - number);
    const first = gaps.findIndex((gap) => gap !== 0);
    const isNamed = words.length > 0 && words.every((word) => wanted.words.includes(word));
    return [
      numbers.length === 0 ? 3 : isNamed ? 0 : Math.min(words.length, 1) + 1,
      first < 0 ? -gaps.length : -first,
      Number(!release.stable && !(first < 0 && suffix && suffix === wanted.suffix)),
      Math.abs(gaps[first] ?? 0),
      Number(suffix !== wanted.suffix),
    ];
  };
  const ranked = releases.map((release) => ({ release, by: distance(release) }));
  ranked.sort((a, b) => a.by.map((value, at) => value - b.by[at]).find(Boolean) ?? 0);
  return ranked[0]?.release;
}

/** @param {string} q */
async function showResults(q) {
  const state = readState(new URLSearchParams({ q }));
  const atOnce = async () => {};
  const engine = await connect(form.action);
  const answer = await engine.search(state, atOnce);
  const rows = await engine.rows(answer.results.slice(0, SHOWN), atOnce);
  if (rows.length === 0) return;
  const all = element("a", { href: form.action + writeState(state) }, say("missing_see_all", { n: answer.results.length }));
  root.append(
    element("h2", {}, say("missing_results", { words: q })),
    element("ul", { className: "notes" }, ...rows.map((html, at) => resultItem(html, answer.results[at], answer))),
    element("p", {}, all),
  );
}

const wanted = read(pathOf(location.pathname));
const release = wanted.numbers.length > 0 && nearest(JSON.parse(root.dataset.releases ?? "[]"), wanted);
if (release) {
  const offer = element("a", { className: "button primary", href: release.url }, say("missing_nearest", { release: release.title }));
  root.querySelector(".primary")?.classList.remove("primary");
  find(root, ".actions", HTMLElement).prepend(offer);
}
const query = wanted.words.join(" ");
find(form, "input", HTMLInputElement).value ||= query;
// If the index cannot be loaded, the form still leads to the search page, which says why.
if (query) showResults(query).catch(() => {});
