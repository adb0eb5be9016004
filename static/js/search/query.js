// What a query asks for, and which words answer it.

import { fold, partsOf, squash, wordsOf } from "./text.js";

/**
 * One word of a query.
 * @typedef {object} Term
 * @property {string} written Folded, with its joiners and dashes.
 * @property {string} letters Without them.
 * @property {string} spelling What a run of parts has to spell.
 * @property {boolean} prefix Whether it is still being typed.
 * @property {boolean} flagOnly Whether only `--name` will do, and not the plain word.
 */

/**
 * Terms that must follow each other. A query is phrases that must all occur, most of one term.
 * @typedef {Term[]} Phrase
 */

/**
 * The parts of a word that answer a term, from `first` up to but not including `end`.
 * @typedef {{first: number, end: number, quality: number}} Match
 */

const QUALITY = { prefix: 0, part: 2, whole: 3, asWritten: 4 };

/**
 * @param {string} query
 * @returns {Phrase[]}
 */
export function parseQuery(query) {
  const stretches = query.split(/["“”„「」]/);
  return stretches.flatMap((stretch, index) => {
    const quoted = index % 2 === 1;
    const unfinished = index === stretches.length - 1 && !/\s$/.test(stretch);
    /** @type {Phrase[]} */
    const phrases = [];
    wordsOf(stretch).forEach((word, at, words) => {
      const before = words[at - 1];
      const unbroken = word.unspaced && before?.unspaced && before.start + before.text.length === word.start;
      if (!before || !(quoted || unbroken)) phrases.push([]);
      const parts = partsOf(word.text);
      phrases[phrases.length - 1].push({
        written: fold(word.text),
        letters: squash(word.text),
        spelling: parts.reduce(spell, ""),
        prefix: unfinished && at === words.length - 1 && !word.unspaced,
        flagOnly: quoted && parts.length === 1 && word.text.startsWith("--"),
      });
    });
    return phrases;
  });
}

/**
 * Adds a part to a run. Numbers stay apart, so that `1.27` is not `127`.
 * @param {string} run
 * @param {import("./text.js").Part} part
 */
function spell(run, { folded }) {
  return /\d$/.test(run) && /^\d/.test(folded) ? `${run}.${folded}` : run + folded;
}

/**
 * Every run of a word's parts that answers a term.
 * @param {Term} term
 * @param {string} word
 * @param {import("./text.js").Part[]} parts
 * @returns {Match[]}
 */
export function matchesIn(term, word, parts) {
  const matches = [];
  for (let first = 0; first < parts.length; first++) {
    let run = "";
    let end = first;
    while (end < parts.length && run.length < term.spelling.length) run = spell(run, parts[end++]);
    if (term.prefix ? !run.startsWith(term.spelling) : run !== term.spelling) continue;

    let quality = run === term.spelling ? QUALITY.part : QUALITY.prefix;
    if (quality === QUALITY.part && end - first === parts.length) {
      const written = fold(word);
      const same = written === term.written || (parts.length > 1 && written === `--${term.written}`);
      quality = same ? QUALITY.asWritten : QUALITY.whole;
    }
    if (!term.flagOnly || quality === QUALITY.asWritten) matches.push({ first, end, quality });
  }
  return matches;
}

/**
 * Where a phrase occurs in one text, given where each of its terms does.
 * @param {Match[][]} matchesByTerm Counted in parts from the start of the text.
 * @returns {Match[]}
 */
export function chain(matchesByTerm) {
  return matchesByTerm.reduce((heads, tails) => {
    const byFirst = new Map(tails.map((tail) => [tail.first, tail]));
    return heads.flatMap((head) => {
      const tail = byFirst.get(head.end);
      return tail ? { first: head.first, end: tail.end, quality: Math.min(head.quality, tail.quality) } : [];
    });
  });
}

/**
 * The characters of a text that answer each phrase.
 * @param {Phrase[]} phrases
 * @param {string} text
 * @returns {{start: number, end: number}[][]}
 */
export function locate(phrases, text) {
  /** @type {{start: number, end: number}[]} */
  const spans = [];
  const words = wordsOf(text).map((word) => {
    const parts = partsOf(word.text);
    const position = spans.length;
    for (const { start, end } of parts) spans.push({ start: word.start + start, end: word.start + end });
    return { word: word.text, letters: squash(word.text), parts, position };
  });
  /** @param {Term} term */
  const find = (term) =>
    words
      .filter(({ letters }) => letters.includes(term.letters))
      .flatMap(({ word, parts, position }) => matchesIn(term, word, parts).map((match) => shift(match, position)));
  return phrases.map((phrase) =>
    chain(phrase.map(find)).map(({ first, end }) => ({ start: spans[first].start, end: spans[end - 1].end })),
  );
}

/**
 * A match within a word as a match within the text, where the word is at `position`.
 * @param {Match} match
 * @param {number} position
 * @returns {Match}
 */
export function shift({ first, end, quality }, position) {
  return { first: first + position, end: end + position, quality };
}
