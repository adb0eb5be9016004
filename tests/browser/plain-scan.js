// The matching rules of docs/searching.md as a slow scan of the export. It shares no code with the site.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** A text as words, each the list of its parts. */
function split(text) {
  const spaced = text.normalize("NFC").replace(UNSPACED, " $& ");
  return (spaced.match(/[\p{L}\p{N}]+([-_./][\p{L}\p{N}]+)*/gu) ?? []).map((word) =>
    word
      .split(/[-_./]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u)
      .map((part) => part.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()),
  );
}

const spell = (parts) => parts.join(" ").replace(/(?<=\d) (?=\d)/g, ".").replaceAll(" ", "");

/** Every run of parts within a word, with where it starts and ends in the text. */
function runsOf(text) {
  const runs = [];
  let position = 0;
  for (const parts of split(text)) {
    for (let start = 0; start < parts.length; start++) {
      for (let end = start + 1; end <= parts.length; end++) {
        runs.push({ spelling: spell(parts.slice(start, end)), start: position + start, end: position + end });
      }
    }
    position += parts.length;
  }
  return runs;
}

function holds(runs, [term, ...rest], at) {
  if (!term) return true;
  return runs.some(
    ({ spelling, start, end }) =>
      (term.prefix ? spelling.startsWith(term.spelling) : spelling === term.spelling) &&
      (at === undefined || start === at) &&
      holds(runs, rest, end),
  );
}

function phrasesOf(query) {
  const phrases = query.split('"').flatMap((stretch, index) => {
    const terms = split(stretch).map((parts) => ({ spelling: spell(parts), prefix: false }));
    return index % 2 ? [terms] : terms.map((term) => [term]);
  });
  if (/[^\s"]$/.test(query)) phrases.at(-1).at(-1).prefix = true;
  return phrases;
}

/** The notes of `changebook export --format json`, and a function from URL parameters to those found. */
export function plainScan({ releases }) {
  const notes = releases.flatMap((release, age) =>
    release.notes.map((note) => ({ ...note, age, package: release.package, version: release.version })),
  );
  const texts = notes.map((note) => [note.text, ...note.prs.map(String), ...note.authors]);
  const letters = texts.map((fields) => split(fields.join(" ")).flat().join(""));
  const ageOf = (version) => releases.findIndex((release) => release.version === version);

  function scan({ q = "", sig, kind, area, author, urgent, from, to }) {
    const phrases = phrasesOf(q);
    const needed = phrases.flat().map((term) => term.spelling.replaceAll(".", ""));
    const [oldest, newest] = [from ? ageOf(from) : Infinity, to ? ageOf(to) : 0];
    return notes.filter(
      (note, index) =>
        (!sig || note.sigs.includes(sig)) &&
        (!kind || [note.kind, note.inferred_kind, note.action_inferred && note.action].includes(kind)) &&
        (!area || note.areas.includes(area)) &&
        (!author || note.authors.some((name) => name.toLowerCase() === author.toLowerCase())) &&
        (!urgent || note.urgent) &&
        note.age <= oldest &&
        note.age >= newest &&
        needed.every((term) => letters[index].includes(term)) &&
        phrases.every((phrase) => texts[index].some((field) => holds(runsOf(field), phrase))),
    );
  }
  return { notes, scan };
}
