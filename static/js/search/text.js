// Text to words and parts, by the rules of src/search/words.rs. The two change together.

/**
 * A piece of a word between joiners, camelCase humps and numbers.
 * @typedef {{folded: string, start: number, end: number}} Part
 */

/**
 * A word as written. `unspaced` marks one character of a script that has no spaces.
 * @typedef {{text: string, start: number, unspaced: boolean}} Word
 */

const RANGES = String.raw`[\u0e00-\u0eff\u3005-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{3ffff}]`;
const LETTER = String.raw`(?!\p{M})[\p{Alphabetic}\p{N}]`;
const RUN = String.raw`(?:(?!${RANGES})${LETTER}\p{M}*)+`;
const WORD = new RegExp(String.raw`((?=${RANGES})${LETTER}\p{M}*)|(?:--)?${RUN}(?:[-_./]${RUN})*`, "gu");

const SMALL = String.raw`[^-_./\p{N}\p{Uppercase}]`;
const PART = new RegExp(String.raw`\p{N}+|\p{Uppercase}?${SMALL}+|\p{Uppercase}+(?!${SMALL})`, "gu");

/** @type {Record<string, string>} */
const PLAIN = { ß: "ss", đ: "d", ı: "i", ł: "l", ø: "o", ς: "σ" };

/**
 * Lower case, without accents.
 * @param {string} text
 */
export function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const lower = text.normalize("NFKD").toLowerCase();
  return lower.replace(/[\u0300-\u036f]|[ßđıłøς]/g, (letter) => PLAIN[letter] ?? "");
}

/**
 * The folded letters of a text with no joiners. It holds the letters of every term that the text
 * matches, so it rules most texts out before they are split.
 * @param {string} text
 */
export function squash(text) {
  return fold(text.replace(/[-_./]/g, ""));
}

/**
 * @param {string} text
 * @returns {Word[]}
 */
export function wordsOf(text) {
  return Array.from(text.matchAll(WORD), (match) => ({
    text: match[0],
    start: match.index,
    unspaced: match[1] !== undefined,
  }));
}

/**
 * @param {string} word
 * @returns {Part[]}
 */
export function partsOf(word) {
  return Array.from(word.matchAll(PART), (match) => ({
    folded: fold(match[0]),
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/**
 * Adds a part to a run. Numbers stay apart, so that `1.27` is not `127`.
 * @param {string} run
 * @param {Part} part
 */
export function spell(run, { folded }) {
  return /\d$/.test(run) && /^\d/.test(folded) ? `${run}.${folded}` : run + folded;
}
