// Shows results, and lets the arrow keys walk from a search box through them.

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
 * Down and Up move the focus between the box and the results, and Enter opens a result. The focus
 * really moves, because results hold links, which the options of a listbox may not.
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
    }
  });
}
