// The stem that the forms of an English word share: "evicts", "evicted" and "eviction" give "evict".
//
// This is Martin Porter's second algorithm. It runs here and not in the build, because a query may
// hold a form that the site never uses. Unlike his, it takes the "s" off "CRDs".

/** A consonant "y" is written "Y" meanwhile. */
const VOWEL = /[aeiouy]/;
const FIRST_SYLLABLE = /^(?:gener|commun|arsen|past|univers|later|emerg|organ|inter)|[aeiouy][^aeiouy]/;
const SHORT_ENDING = /(?:^[aeiouy][^aeiouy]|[^aeiouy][aeiouy][^aeiouywxY]|^past)$/;

/**
 * Rounds of endings and what each becomes. Of a round only the longest ending counts, and only if
 * `syllables` come before it, and one of the letters `after`.
 * @type {{syllables: number, endings: Record<string, string>, after?: Record<string, string>}[]}
 */
const ROUNDS = [
  {
    syllables: 1,
    endings: {
      tional: "tion", enci: "ence", anci: "ance", abli: "able", entli: "ent", izer: "ize", ization: "ize",
      ational: "ate", ation: "ate", ator: "ate", alism: "al", aliti: "al", alli: "al", fulness: "ful",
      ousli: "ous", ousness: "ous", iveness: "ive", iviti: "ive", biliti: "ble", bli: "ble", ogi: "og",
      fulli: "ful", lessli: "less", li: "",
    },
    after: { ogi: "l", li: "cdeghkmnrt" },
  },
  {
    syllables: 1,
    endings: { tional: "tion", ational: "ate", alize: "al", icate: "ic", iciti: "ic", ical: "ic", ful: "", ness: "" },
  },
  { syllables: 2, endings: { ative: "" } },
  {
    syllables: 2,
    endings: Object.fromEntries(
      "al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion".split(" ").map((ending) => [ending, ""]),
    ),
    after: { ion: "st" },
  },
];

/** @param {string} word In the letters a to z. */
export function stemOf(word) {
  if (word.length <= 2) return word;
  let stem = word.replace(/(^|[aeiouy])y/g, "$1Y");
  const first = endOf(FIRST_SYLLABLE, stem, 0);
  const syllableEnds = [0, first, endOf(/[aeiouy][^aeiouy]/, stem, first)];

  stem = withoutTense(singular(stem), first).replace(/(.[^aeiouy])[yY]$/, "$1i");
  for (const { syllables, endings, after } of ROUNDS) {
    let at = 0;
    while (at < stem.length && !Object.hasOwn(endings, stem.slice(at))) at++;
    const ending = stem.slice(at);
    if (ending && at >= syllableEnds[syllables] && (after?.[ending]?.includes(stem[at - 1]) ?? true)) {
      stem = stem.slice(0, at) + endings[ending];
    }
  }

  const rest = stem.slice(0, -1);
  const isSpare = rest.length >= syllableEnds[2] ? /(e|ll)$/.test(stem) : stem.endsWith("e") && rest.length >= first && !SHORT_ENDING.test(rest);
  return (isSpare ? rest : stem).toLowerCase();
}

/**
 * What every form of a word starts with. The end of a stem may not be written: "polici", "hope".
 * @param {string} stem
 */
export function rootOf(stem) {
  return stem.replace(/(b)le?$|[ei]$/, "$1");
}

/**
 * Where the first match from `start` on ends, or else the word.
 * @param {RegExp} pattern
 * @param {string} word
 * @param {number} start
 */
function endOf(pattern, word, start) {
  const found = pattern.exec(word.slice(start));
  return found ? start + found.index + found[0].length : word.length;
}

/** @param {string} word */
function singular(word) {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[sd]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /(?:^[aeiouy]|..)[^us]s$/.test(word) ? word.slice(0, -1) : word;
}

/**
 * @param {string} word
 * @param {number} firstSyllableEnd
 */
function withoutTense(word, firstSyllableEnd) {
  const [, rest, ending] = /^(.*?)(eed|ed|ing)(?:ly)?$/.exec(word) ?? [];
  if (ending === "eed") return rest.length >= firstSyllableEnd && !/^(proc|exc|succ)$/.test(rest) ? `${rest}ee` : word;
  if (!ending || !VOWEL.test(rest)) return word;
  if (/([bdfgmnprt])\1$/.test(rest)) return /^[aeo]..$/.test(rest) ? rest : rest.slice(0, -1);
  const lostAnE = /(at|bl|iz)$/.test(rest) || (rest.length <= firstSyllableEnd && SHORT_ENDING.test(rest));
  return lostAnE ? `${rest}e` : rest;
}
