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
