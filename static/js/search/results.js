// Shows results, and lets the arrow keys walk from a search box through them.

import { element } from "../dom.js";
import { excerpt, highlight } from "./highlight.js";

/** @import { Answer } from "./engine.js" */

/**
 * @param {string} html One of the index's rows, which the build has made safe.
 * @param {number} entry
 * @param {Answer} answer
 */
export function resultItem(html, entry, { table, phrases }) {
  const item = document.createElement("li");
  item.className = table.isNote(entry) ? "note" : "passage";
  item.tabIndex = -1;
  item.innerHTML = html;
  const passage = item.querySelector(".passage-text");
  if (passage) passage.textContent = excerpt(passage.textContent ?? "", phrases);
  for (const part of item.querySelectorAll(".note-text, .credit, .passage-title, .passage-text")) {
    highlight(part, phrases);
  }
  return item;
}

/**
 * Says what was searched for, if that is not what was typed.
 * @param {Answer} answer
 * @param {import("../words.js").Say} say
 * @param {"search" | "suggest"} prefix Of the keys of the words to use.
 * @returns {(Node | string)[]}
 */
export function correction({ phrases, isChanged, dropped }, say, prefix) {
  if (!isChanged) return [];
  const query = phrases.flatMap(({ type, text }) => (type === "value" ? [] : text)).join(" ");
  /** @type {(key: string, name: string, filling: HTMLElement) => (Node | string)[]} */
  const sentence = (key, name, filling) => say(`${prefix}_${key}`).split(`{${name}}`).flatMap((text, at) => (at === 1 ? [filling, text] : text));
  const showing = sentence("showing", "query", element("strong", {}, query));
  return dropped.length > 0 ? [...showing, " ", ...sentence("dropped", "words", element("s", {}, dropped.join(" ")))] : showing;
}

/**
 * Down and Up move the focus between the box and the results, and Enter opens a result. The focus
 * really moves, because results hold links, which the options of a listbox may not. Typing on
 * takes it back to the box.
 * @param {HTMLElement} around Holds both.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} list
 */
export function walkWithArrows(around, input, list) {
  around.addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const stops = /** @type {HTMLElement[]} */ ([input, ...list.children]);
    const at = stops.findIndex((stop) => stop.contains(document.activeElement));
    if (at < 0) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && at > 0 && event.target === stops[at]) {
      stops[at].querySelector(/** @type {"a"} */ ("a.permalink"))?.click();
    } else if (at > 0 && /^(\S|Backspace)$/u.test(event.key) && event.key !== "/") {
      input.focus();
    }
  });
}
