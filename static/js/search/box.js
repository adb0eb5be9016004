// Results under the header's search box while the reader types. Enter still leads to the search page.

import { element, find } from "../dom.js";
import { wordsOn } from "../words.js";
import { Engine } from "./engine.js";
import { FetchError } from "./files.js";
import { resultItem, walkWithArrows } from "./results.js";
import { readState, writeState } from "./state.js";
import { Turns } from "./turns.js";

const SHOWN = 6;

/**
 * Only the search page names the index. Its address changes with every edit to the site, and no
 * other page should have to.
 * @param {string} searchPage
 */
async function connect(searchPage) {
  const response = await fetch(searchPage, { cache: "no-cache" });
  if (!response.ok) throw new FetchError(response);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return new Engine(find(page, ".search", HTMLElement).dataset.index ?? "");
}

/** @param {HTMLFormElement} form */
export function suggest(form) {
  const input = find(form, "input[name=q]", HTMLInputElement);
  const status = find(form, "[role=status]", HTMLElement);
  const list = element("ul", { className: "notes" });
  const footer = element("p", { className: "suggestions-footer" });
  const panel = element("div", { className: "suggestions", hidden: true, tabIndex: -1 }, list, footer);
  form.append(panel);
  const say = wordsOn(form);
  /** @type {Engine | undefined} */
  let engine;
  const turns = new Turns();

  /**
   * @param {HTMLElement[]} items
   * @param {string} message
   * @param {(HTMLElement | string)[]} ending
   */
  function open(items, message, ending) {
    list.replaceChildren(...items);
    footer.replaceChildren(...ending);
    status.textContent = message;
    panel.hidden = false;
    panel.scrollTop = 0;
  }

  function close() {
    turns.cancel();
    panel.hidden = true;
    list.replaceChildren();
    status.textContent = "";
  }

  function update() {
    const state = readState(new URLSearchParams({ q: input.value }));
    if (!state.q.trim()) return close();
    turns.take({
      typing: true,
      async find(gate) {
        if (!engine) await gate();
        engine ??= await connect(form.action);
        const answer = await engine.search(state, gate);
        const rows = await engine.rows(answer.results.slice(0, SHOWN), gate);
        return { total: answer.results.length, items: rows.map((html, at) => resultItem(html, answer.results[at], answer)) };
      },
      show({ total, items }) {
        const message = say("suggest_results", { n: total });
        const all = element("a", { href: form.action + writeState(state) }, say("suggest_see_all"));
        open(items, message, [element("strong", {}, message), " ", total > 0 ? all : ""]);
      },
      fail(error) {
        if (error instanceof FetchError && error.gone) engine = undefined;
        const retry = element("button", { type: "button", className: "button", onclick: () => (input.focus(), update()) }, say("suggest_retry"));
        open([], say("suggest_failed"), [say("suggest_failed"), " ", retry]);
      },
    });
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", () => panel.hidden && update());
  form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!form.contains(/** @type {Node | null} */ (relatedTarget))) close();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || panel.hidden) return;
    event.preventDefault();
    input.focus();
    close();
  });
  // A result on this very page loads nothing that would take the panel away.
  addEventListener("hashchange", close);
  walkWithArrows(form, input, list);
  if (document.activeElement === input) update();
}
