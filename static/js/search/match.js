// Which words of a text answer a query, and how well.

import { stemOf } from "./stem.js";
import { fold, partsOf, spell, squash, wordsOf } from "./text.js";

/** @import { Phrase, Term } from "./query.js" */
/** @import { Part } from "./text.js" */

/**
 * The parts of a word that answer a term, from `first` up to but not including `end`.
 * @typedef {{first: number, end: number, quality: number}} Match
 */

/** From 0 up a match is exact, and below that it is loose. */
export const QUALITY = { name: -2, formOfPart: -1.5, form: -1, apart: -1, prefix: 0, part: 2, whole: 3, asWritten: 4 };

/** No form of a word is more letters longer than its stem: "ationally". */
const LONGEST_ENDING = 9;

/**
 * Every run of a word's parts that answers a term.
 * @param {Term} term
 * @param {string} word
 * @param {Part[]} parts
 * @returns {Match[]}
 */
export function matchesIn(term, word, parts) {
  return parts.flatMap((_, first) => exactMatch(term, word, parts, first) ?? otherForm(term, parts, first) ?? []);
}

/**
 * @param {Term} term
 * @param {string} word
 * @param {Part[]} parts
 * @param {number} first
 */
function exactMatch(term, word, parts, first) {
  let run = "";
  let end = first;
  while (end < parts.length && run.length < term.spelling.length) run = spell(run, parts[end++]);
  if (term.prefix ? !run.startsWith(term.spelling) : run !== term.spelling) return undefined;

  let quality = run === term.spelling ? QUALITY.part : QUALITY.prefix;
  if (quality === QUALITY.part && end - first === parts.length) {
    const written = fold(word);
    const same = written === term.written || (parts.length > 1 && written === `--${term.written}`);
    quality = same ? QUALITY.asWritten : QUALITY.whole;
  }
  return !term.flagOnly || quality === QUALITY.asWritten ? { first, end, quality } : undefined;
}

/**
 * @param {Term} term
 * @param {Part[]} parts
 * @param {number} first
 */
function otherForm({ stem, root }, parts, first) {
  if (!stem) return undefined;
  for (let run = "", end = first; end < parts.length && run.length < stem.length + LONGEST_ENDING; ) {
    run += parts[end++].folded;
    if (run.startsWith(root) && stemOf(run) === stem) {
      return { first, end, quality: end - first === parts.length ? QUALITY.form : QUALITY.formOfPart };
    }
  }
  return undefined;
}

/**
 * Where a phrase occurs in one text, given where each of its terms does.
 * @param {Phrase} phrase
 * @param {Match[][]} matchesByTerm Counted in parts from the start of the text.
 */
export function phraseMatches({ type }, matchesByTerm) {
  const whole = chain(matchesByTerm);
  return whole.length === 0 && type === "run" ? apart(matchesByTerm) : whole;
}

/**
 * Where terms follow each other.
 * @param {Match[][]} matchesByTerm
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
 * Where a run of characters occurs as several words, in any order. Without a dictionary, a word is
 * any two or more characters that the text has together too.
 * @param {Match[][]} matchesByCharacter
 * @returns {Match[]}
 */
function apart(matchesByCharacter) {
  /**
   * For each length, the words that the run starts with, if it can be cut there.
   * @type {(Match[] | undefined)[]}
   */
  const cuts = [[]];
  matchesByCharacter.forEach((matches, start) => {
    const earlier = cuts[start];
    for (let word = matches, end = start + 1; earlier && word.length > 0 && end < matchesByCharacter.length; ) {
      word = chain([word, matchesByCharacter[end++]]);
      if (word.length > 0) cuts[end] ??= [...earlier, ...word];
    }
  });
  return (cuts[matchesByCharacter.length] ?? []).map((match) => ({ ...match, quality: QUALITY.apart }));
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
      .filter(({ letters }) => letters.includes(term.root))
      .flatMap(({ word, parts, position }) => matchesIn(term, word, parts).map((match) => shift(match, position)));
  return phrases.map((phrase) =>
    phraseMatches(phrase, phrase.terms.map(find)).map(({ first, end }) => ({ start: spans[first].start, end: spans[end - 1].end })),
  );
}

/**
 * Whether a text has every phrase that it must.
 * @param {Phrase[]} phrases
 * @param {string} text
 */
export function answers(phrases, text) {
  return locate(phrases, text).every((spans, at) => spans.length > 0 || phrases[at].type === "value");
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
