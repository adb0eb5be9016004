// Narrows the notes of a long page in place, by the matching rules of search.

import { find } from "../dom.js";
import { wordsOn } from "../words.js";
import { highlight } from "./highlight.js";
import { answers } from "./match.js";
import { parseQuery } from "./query.js";

/** @param {HTMLFormElement} form */
export function narrow(form) {
  const say = wordsOn(form);
  const input = find(form, "input", HTMLInputElement);
  const status = find(form, "[role=status]", HTMLElement);
  const selects = [...form.querySelectorAll("select")];
  const blocks = siblingsAfter(form).filter((block) => block.nodeName !== "NAV");
  const notes = blocks.flatMap((block) => [...block.querySelectorAll(".note")]);

  /** A note's links to its values of one facet. */
  const links = (/** @type {Element} */ note, /** @type {string} */ facet) => [
    ...note.querySelectorAll(/** @type {"a"} */ (`.note-meta a.${facet}`)),
  ];

  function apply() {
    const phrases = parseQuery(input.value);
    const chosen = selects.filter((select) => select.value);
    const isNarrowed = phrases.length > 0 || chosen.length > 0;
    const kept = notes.filter((note) => {
      if (!chosen.every(({ name, value }) => links(note, name).some((link) => slugOf(link) === value))) return false;
      const texts = [...note.querySelectorAll(".note-text, .credit")];
      const text = phrases.length > 0 ? texts.map((part) => part.textContent).join(" ") : "";
      if (!answers(phrases, text)) return false;
      texts.forEach((part) => highlight(part, phrases));
      return true;
    });
    showOnly(blocks, isNarrowed ? new Set(kept) : undefined);
    for (const link of document.querySelectorAll(/** @type {"a"} */ (".outline a"))) link.hidden = isHidden(link.hash);
    form.classList.toggle("narrowed", isNarrowed);
    status.textContent = isNarrowed ? say("narrow_count", { shown: kept.length, n: notes.length }) : "";
  }

  /** Keeps the choice in the URL, for Back and for sharing. */
  function change() {
    apply();
    const used = [input, ...selects].filter(({ value }) => value).map(({ name, value }) => [name, value]);
    const query = new URLSearchParams(used).toString();
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`) + location.hash);
  }

  for (const select of selects) {
    const values = new Map(notes.flatMap((note) => links(note, select.name)).map((link) => [slugOf(link), link.text]));
    select.append(...[...values].sort((a, b) => a[1].localeCompare(b[1])).map(([slug, name]) => new Option(name, slug)));
    select.disabled = values.size === 0;
  }
  const parameters = new URLSearchParams(location.search);
  input.value ||= parameters.get("q") ?? "";
  for (const select of selects) {
    select.selectedIndex = Math.max([...select.options].findIndex(({ value }) => value === parameters.get(select.name)), 0);
  }
  if ([input, ...selects].some(({ value }) => value)) apply();

  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A link to something that is narrowed away brings everything back.
  addEventListener("hashchange", () => {
    if (!isHidden(location.hash)) return;
    form.reset();
    change();
    document.querySelector(":target")?.scrollIntoView();
  });
}

/**
 * Hides all but the kept notes and the headings above them, or with none given, nothing.
 * @param {Element[]} blocks
 * @param {Set<Element> | undefined} kept
 * @returns {boolean} Whether any of the blocks shows a note.
 */
function showOnly(blocks, kept) {
  /** The headings of a level below this still have a note to introduce. */
  let wantedBelow = 0;
  let showsNotes = false;
  for (const block of blocks.toReversed()) {
    const level = Number(/^H(\d)$/.exec(block.nodeName)?.[1]);
    let shown = false;
    if (level) shown = level < wantedBelow;
    else if (block.matches(".note")) shown = kept?.has(block) ?? true;
    else if (block.querySelector(".note")) shown = showOnly([...block.children], kept);
    if (shown) wantedBelow = level || Infinity;
    showsNotes ||= shown;
    block.toggleAttribute("hidden", kept !== undefined && !shown);
  }
  return showsNotes;
}

/** @param {Element} first */
function siblingsAfter(first) {
  const siblings = [...(first.parentElement?.children ?? [])];
  return siblings.slice(siblings.indexOf(first) + 1);
}

/** @param {HTMLAnchorElement} link */
function slugOf(link) {
  return decodeURIComponent(link.pathname.split("/").at(-2) ?? "");
}

/** @param {string} hash */
function isHidden(hash) {
  const id = new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "";
  return Boolean(document.getElementById(id)?.closest("[hidden]"));
}
