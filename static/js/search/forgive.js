// What to search for when a query, as it stands, finds nothing: typos are mended, and then words left out.

import { QUOTES, isFiller, parseQuery } from "./query.js";
import { entriesWithAll } from "./rank.js";
import { nearestWords, slipsAllowed } from "./spelling.js";

/** @import { Finding } from "./lookup.js" */
/** @import { Phrase } from "./query.js" */

/**
 * @typedef {object} Index
 * @property {number} size How many entries it has.
 * @property {(phrase: Phrase) => Promise<Finding>} find
 * @property {(length: number) => Promise<import("./spelling.js").Vocabulary>} vocabulary
 */

/**
 * A query as it was understood.
 * @typedef {object} Reading
 * @property {Finding[]} findings
 * @property {boolean} isChanged Whether it is other than what was typed.
 * @property {string[]} dropped The words that were left out.
 */

/** More unknown words than `typos` are not slips, but text from elsewhere. Each guess may cost a download. */
const MOST = { typos: 2, guesses: 4 };

/** With so many words outside quotes, a query is a line from a log or a terminal. */
const PASTED_WORDS = 5;

/** Where a log line was written, such as `main.go:88`. It is rare, and tells nothing. */
const SOURCE_LINE = /\w+\.[a-z]{1,4}:\d+/g;

/** In parts of words, from the start of a text. */
const HALF_WEIGHT_AT = 100;

/**
 * @param {string} query
 * @param {Index} index
 * @returns {Promise<Reading>}
 */
export async function readForgivingly(query, index) {
  const findAll = (/** @type {string} */ text) => Promise.all(parseQuery(text).map(index.find));
  const typed = await findAll(query);
  const asTyped = { findings: typed, isChanged: false, dropped: [] };
  if (finds(typed)) return asTyped;

  // The quotes and flags of a pasted line are not the reader's demands.
  const isPasted = /\w="/.test(query) || typed.filter(({ phrase }) => !isStrict(phrase)).length >= PASTED_WORDS;
  const given = isPasted ? await findAll(query.replace(QUOTES, " ").replace(SOURCE_LINE, " ")) : typed;
  const mended = await mendTypos(given, index);
  if (finds(mended)) return { findings: mended, isChanged: true, dropped: [] };

  const kept = mostUseful(mended, index.size, isPasted);
  if (kept.length === 0) return asTyped;
  const stays = (/** @type {Finding} */ finding) => kept.includes(finding) || finding.phrase.type === "value";
  const dropped = given.filter((_, at) => !stays(mended[at])).map(({ phrase }) => phrase.text);
  return { findings: mended.filter(stays), isChanged: true, dropped: [...new Set(dropped)] };
}

/** @param {Finding[]} findings */
function finds(findings) {
  return entriesWithAll(findings).length > 0;
}

/** @param {Phrase} phrase */
function isStrict({ type, text }) {
  return type === "quoted" || type === "flag" || text.startsWith("@");
}

/**
 * Replaces each word that finds nothing with the near word that best suits the others.
 * @param {Finding[]} findings
 * @param {Index} index
 */
async function mendTypos(findings, index) {
  const isTypo = (/** @type {Finding} */ { phrase, matches }) =>
    matches.size === 0 && phrase.type === "word" && !isStrict(phrase) && !isFiller(phrase) && slipsAllowed(phrase.terms[0].written) > 0;
  const typos = findings.filter(isTypo);
  if (typos.length === 0 || typos.length > MOST.typos) return findings;

  const others = findings.filter(({ phrase, matches }) => matches.size > 0 && !isFiller(phrase));
  /** @param {Finding} typo */
  async function mend(typo) {
    let likeliest;
    const near = await nearestWords(typo.phrase.terms[0].letters, index.vocabulary);
    for (const word of near.slice(0, MOST.guesses)) {
      const guess = await index.find(parseQuery(`${word} `)[0]);
      if (finds([...others, guess])) return guess;
      likeliest ??= guess;
    }
    return likeliest ?? typo;
  }
  return Promise.all(findings.map((finding) => (typos.includes(finding) ? mend(finding) : finding)));
}

/**
 * Of the sets of phrases that some entry holds, the one that says the most. A rare, long word says
 * more than a common or short one, and fillers say nothing. A long text holds many words by chance,
 * so a word counts for less the further in it comes.
 * @param {Finding[]} findings
 * @param {number} entryCount
 * @param {boolean} isPasted
 */
function mostUseful(findings, entryCount, isPasted) {
  // In a pasted line, what starts with a digit is a time, an address or a count.
  const isNoise = (/** @type {Phrase} */ phrase) =>
    isFiller(phrase) || phrase.type === "value" || (isPasted && /^\d/.test(phrase.text));
  const useful = findings.filter(({ phrase }) => !isNoise(phrase));
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (const { phrase, matches } of useful) {
    const weight = Math.log(1 + entryCount / matches.size) * Math.min(phrase.text.length, 10);
    for (const [entry, [{ first }]] of matches) {
      weights.set(entry, (weights.get(entry) ?? 0) + weight / (1 + first / HALF_WEIGHT_AT));
    }
  }

  const strict = isPasted ? [] : useful.filter(({ phrase }) => isStrict(phrase));
  let best = { entry: -1, weight: 0 };
  for (const [entry, weight] of weights) {
    if (weight > best.weight && (strict.length === 0 || strict.some(({ matches }) => matches.has(entry)))) {
      best = { entry, weight };
    }
  }
  return useful.filter(({ matches }) => matches.has(best.entry));
}
