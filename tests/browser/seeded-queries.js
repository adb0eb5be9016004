// Queries drawn from a site's own notes, the same ones every time.

/** Numbers from 0 up to 1 by the Park-Miller generator. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

const IDENTIFIER = /--[a-z]+(-[a-z]+)+|\b[A-Za-z][a-z]+([A-Z][a-z]+)+\b|\b[a-z]+(_[a-z]+){2,}\b|CVE-\d+-\d+/g;

/**
 * `count` searches as `{ shape, parameters }`. Each is made from one note, so most find something.
 * The shapes take turns, and with `filtered` every other round adds filters.
 */
export function seededQueries(notes, count, { shapes, filtered = false }) {
  const random = seeded(20240229);
  const pick = (list) => list?.[Math.floor(random() * list.length)];
  const wordsOf = (note) => note.text.match(/\b[A-Za-z]{4,}\b/g);
  const makers = {
    identifier: (note) => pick(note.text.match(IDENTIFIER)),
    words: (note) => wordsOf(note) && Array.from({ length: pick([2, 3]) }, () => pick(wordsOf(note))).join(" "),
    pr: (note) => note.prs[0] && `${pick(["", "#"])}${note.prs[0]}`,
    phrase: (note) => pick(note.text.match(/\b[a-z]+ [a-z]+ [a-z]+\b/g)?.map((words) => `"${words}"`)),
    prefix: (note) => pick(note.text.match(IDENTIFIER))?.toUpperCase().slice(0, -2),
  };
  const filters = (note) => [
    { sig: pick(note.sigs), kind: note.kind },
    { area: pick(note.areas) ?? pick(pick(notes).areas), from: note.version },
    { author: pick(note.authors) },
    { from: note.version, to: note.version },
    { kind: pick(notes).kind, to: note.version },
    note.urgent ? { urgent: "1" } : { sig: pick(pick(notes).sigs) },
  ];

  const queries = [];
  while (queries.length < count) {
    const shape = shapes[queries.length % shapes.length];
    const note = pick(notes);
    const q = makers[shape](note);
    if (!q) continue;
    const narrowing = filtered && Math.floor(queries.length / shapes.length) % 2 ? pick(filters(note)) : {};
    const given = Object.entries(narrowing).filter(([, value]) => value);
    queries.push({ shape, parameters: { q, ...Object.fromEntries(given) } });
  }
  return queries;
}

/**
 * `count` searches as `{ shape, note, meant, q }`: `length` words from anywhere in a note, of which
 * one is in turn inflected or mistyped.
 */
export function imperfectQueries(notes, count, length) {
  const random = seeded(20240301);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const spoilers = {
    inflected(word) {
      const [, base, ending] = /^(.*?)(ing|ed|es|e|(?<!s)s|)$/.exec(word);
      return base + pick(["ing", "ed", /^e|ing/.test(ending) ? "es" : "s"].filter((other) => other !== ending));
    },
    mistyped(word) {
      const at = below(word.length - 1);
      const [first, second, stray] = [word[at], word[at + 1], pick("abcdefghijklmnopqrstuvwxyz")];
      return word.slice(0, at) + pick([second + first, second, stray + second, first + stray + second]) + word.slice(at + 2);
    },
  };

  const queries = [];
  while (queries.length < count) {
    const shape = Object.keys(spoilers)[queries.length % 2];
    const note = pick(notes);
    const words = [...new Set(note.text.toLowerCase().match(/\b[a-z]{5,}\b/g))];
    if (words.length < length) continue;
    while (words.length > length) words.splice(below(words.length), 1);
    const at = below(length);
    const spoilt = spoilers[shape](words[at]);
    if (spoilt !== words[at]) queries.push({ shape, note, meant: words.join(" "), q: words.with(at, spoilt).join(" ") });
  }
  return queries;
}
