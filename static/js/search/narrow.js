// Narrows the notes of a long page in place, by the matching rules of search.

import { element, find } from "../dom.js";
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

  const parameters = new URLSearchParams(location.search);
  // Only a link asks for this, from a count of the notes that need action.
  const required = element("input", { type: "checkbox", name: "action", checked: parameters.get("action") === "required" });
  if (required.checked) status.before(element("label", {}, required, say("narrow_required")));

  function apply() {
    const phrases = parseQuery(input.value);
    const chosen = selects.filter((select) => select.value);
    const isNarrowed = phrases.length > 0 || chosen.length > 0 || required.checked;
    const kept = notes.filter((note) => {
      if (!chosen.every(({ name, value }) => valuesOf(note, name).some(([slug]) => slug === value))) return false;
      if (required.checked && !note.querySelector(".flag.required, .k-breaking")) return false;
      const texts = [...note.querySelectorAll(".note-text, .credit")];
      const text = phrases.length > 0 ? texts.map((part) => part.textContent).join(" ") : "";
      if (!answers(phrases, text)) return false;
      texts.forEach((part) => highlight(part, phrases));
      return true;
    });
    showOnly(blocks, isNarrowed ? new Set(kept) : undefined);
    for (const link of document.querySelectorAll(/** @type {"a"} */ (".outline a"))) link.hidden = isHidden(link.hash);
    form.classList.toggle("narrowed", isNarrowed);
    if (isNarrowed) form.hidden = false;
    status.textContent = isNarrowed ? say("narrow_count", { shown: kept.length, n: notes.length }) : "";
  }

  /** Keeps the choice in the URL, for Back and for sharing. */
  function change() {
    apply();
    const used = [input, ...selects].filter(({ value }) => value).map(({ name, value }) => [name, value]);
    if (required.checked) used.push([required.name, "required"]);
    const query = new URLSearchParams(used).toString();
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`) + location.hash);
  }

  for (const select of selects) {
    const values = new Map(notes.flatMap((note) => valuesOf(note, select.name)));
    select.append(...[...values].sort((a, b) => a[1].localeCompare(b[1])).map(([slug, name]) => new Option(name, slug)));
    select.disabled = values.size === 0;
  }
  input.value ||= parameters.get("q") ?? "";
  for (const select of selects) {
    select.selectedIndex = Math.max([...select.options].findIndex(({ value }) => value === parameters.get(select.name)), 0);
  }
  if (required.checked || [input, ...selects].some(({ value }) => value)) apply();

  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A link to something that is narrowed away brings everything back.
  addEventListener("hashchange", () => {
    if (!isHidden(location.hash)) return;
    form.reset();
    required.checked = false;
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

/**
 * A note's values of one facet, each as slug and name.
 * @param {Element} note
 * @param {string} facet
 * @returns {[string, string][]}
 */
function valuesOf(note, facet) {
  // Under a kind's heading a note has no label for it, only a class.
  const kind = facet === "kind" && note.querySelector(".note-text")?.className.match(/\bk-(\S+)/)?.[1];
  if (kind) return [[kind, kindName(kind)]];
  const links = [...note.querySelectorAll(/** @type {"a"} */ (`.note-meta a.${facet}`))];
  return links.map((link) => [decodeURIComponent(link.pathname.split("/").at(-2) ?? ""), link.text]);
}

/**
 * What the page's chart or table calls a kind.
 * @param {string} slug
 */
function kindName(slug) {
  const spelt = slug[0].toUpperCase() + slug.slice(1).replaceAll("-", " ");
  return document.querySelector(`a.kind.k-${slug}`)?.firstChild?.textContent?.trim() ?? spelt;
}

/** @param {string} hash */
function isHidden(hash) {
  const id = new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "";
  return Boolean(document.getElementById(id)?.closest("[hidden]"));
}
