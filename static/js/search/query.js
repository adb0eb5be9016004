// What a query asks for.

import { rootOf, stemOf } from "./stem.js";
import { fold, partsOf, spell, squash, wordsOf } from "./text.js";

/**
 * One word of a query.
 * @typedef {object} Term
 * @property {string} written Folded, with its joiners and dashes.
 * @property {string} letters Without them.
 * @property {string} spelling What a run of parts has to spell.
 * @property {boolean} prefix Whether it is still being typed.
 * @property {boolean} flagOnly Whether only `--name` will do, and not the plain word.
 * @property {string} stem What its other forms share, or nothing if it has to match exactly.
 * @property {string} root The letters that every match starts with.
 */

/**
 * Terms that must follow each other. A query is phrases that must all occur, most of one term.
 * A `run` is of characters that have no spaces between words. A `value` is of a flag, and may be absent.
 * @typedef {object} Phrase
 * @property {"word" | "run" | "quoted" | "flag" | "value"} type
 * @property {string} text As typed.
 * @property {Term[]} terms
 */

export const QUOTES = /["“”„「」]/g;

/** Links to a PR, an issue or an advisory, of which only the number is in a note's text. */
const LINK = /(?:https?:\/\/)?[\w.:-]+\/\S*?\/(?:pulls?|pull-requests|merge_requests|issues)\/(\d+)\S*|[\w.-]+\/[\w.-]+#(\d+)|https?:\/\/\S*?(CVE-\d+-\d+)\S*/gi;

/** A flag with its value, a quoted phrase, or other text up to a space. */
const PIECE = /[`'(]*(?<flag>--?\w[\w.-]*)=(?<value>"[^"]*"?|'[^']*'?|\S*)|["“”„「」](?<quoted>[^"“”„「」]*)["“”„「」]?|[^\s"“”„「」]+/g;

/** Nobody types more. What is pasted is cut here, since each word may cost a download. */
const MOST = { characters: 1000, phrases: 32 };

/** The words that make a question or a sentence of a query, and say nothing of its subject. */
const FILLERS = new Set(
  `a about an and any anymore are as at be been but by can could did do does for from had has have how i if in into is it
  its me my of on or our s should so t that the their there this to was we were what when where which who why will with
  would you your`.split(/\s+/),
);

/** @param {Phrase} phrase */
export function isFiller({ type, terms }) {
  return type === "word" && FILLERS.has(terms[0].written);
}

/**
 * @param {string} query
 * @returns {Phrase[]}
 */
export function parseQuery(query) {
  const text = query.slice(0, MOST.characters).replace(LINK, (_, pr, short, cve) => `${pr ?? short ?? cve} `);
  const phrases = [...text.matchAll(PIECE)].flatMap(({ 0: piece, groups = {} }) => {
    if (groups.flag) return [...unquoted(groups.flag, "flag"), ...unquoted(groups.value, "value")];
    return groups.quoted === undefined ? unquoted(piece) : quoted(groups.quoted);
  });
  const last = phrases.at(-1);
  const stretches = text.split(QUOTES);
  const isUnfinished = /\S$/.test(stretches[stretches.length - 1]) && (last?.type !== "quoted" || stretches.length % 2 === 0);
  if (last && last.type !== "run" && isUnfinished) last.terms[last.terms.length - 1].prefix = true;
  return phrases.slice(0, MOST.phrases);
}

/**
 * @param {string} text
 * @returns {Phrase[]}
 */
function quoted(text) {
  const terms = wordsOf(text).map((word) => {
    const flagOnly = word.text.startsWith("--") && partsOf(word.text).length === 1;
    return { ...exactly(word.text), flagOnly };
  });
  return terms.length > 0 ? [{ type: "quoted", text: `"${text}"`, terms }] : [];
}

/**
 * @param {string} text
 * @param {Phrase["type"]} [given] The type of all its phrases, if that is known.
 */
function unquoted(text, given) {
  /** @type {Phrase[]} */
  const phrases = [];
  wordsOf(text).forEach((word, at, words) => {
    const before = words[at - 1];
    if (word.unspaced && before?.unspaced && before.start + before.text.length === word.start) {
      phrases[phrases.length - 1].text += word.text;
      phrases[phrases.length - 1].terms.push(exactly(word.text));
      return;
    }
    const type = given ?? (word.unspaced ? "run" : word.text.startsWith("--") ? "flag" : "word");
    const isAuthor = text[word.start - 1] === "@";
    const term = type === "word" && !isAuthor ? inAnyForm(word.text) : exactly(word.text);
    phrases.push({ type, text: (isAuthor ? "@" : "") + word.text, terms: [term] });
  });
  return phrases;
}

/**
 * @param {string} word
 * @returns {Term}
 */
function exactly(word) {
  const letters = squash(word);
  const spelling = partsOf(word).reduce(spell, "");
  return { written: fold(word), letters, spelling, prefix: false, flagOnly: false, stem: "", root: letters };
}

/**
 * Only letters have other forms: with a joiner or a digit, a word is the name of something.
 * @param {string} word
 * @returns {Term}
 */
function inAnyForm(word) {
  const term = exactly(word);
  if (!/^[a-z]{3,}$/.test(term.written) || FILLERS.has(term.written)) return term;
  const stem = stemOf(term.written);
  const root = rootOf(stem);
  return term.letters.startsWith(root) ? { ...term, stem, root } : term;
}
