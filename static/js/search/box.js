// Results under the header's search box while the reader types. Enter still leads to the search page.

import { element, find } from "../dom.js";
import { wordsOn } from "../words.js";
import { connect } from "./engine.js";
import { FetchError } from "./files.js";
import { correction, resultItem, walkWithArrows } from "./results.js";
import { readState, writeState } from "./state.js";
import { Turns } from "./turns.js";

const SHOWN = 6;

/** @param {HTMLFormElement} form */
export function suggest(form) {
  const input = find(form, "input[name=q]", HTMLInputElement);
  const status = find(form, "[role=status]", HTMLElement);
  const list = element("ul", { className: "notes" });
  const corrected = element("p", { className: "search-corrected" });
  const footer = element("p", { className: "suggestions-footer" });
  const panel = element("div", { className: "suggestions", hidden: true, tabIndex: -1 }, corrected, list, footer);
  form.append(panel);
  const say = wordsOn(form);
  /** @type {import("./engine.js").Engine | undefined} */
  let engine;
  const turns = new Turns();

  /**
   * @param {HTMLElement[]} items
   * @param {string} message
   * @param {(HTMLElement | string)[]} ending
   * @param {(Node | string)[]} opening
   */
  function open(items, message, ending, opening = []) {
    corrected.replaceChildren(...opening);
    // The arrow keys may have been quicker than the search, and be on a result of the last one.
    const isWalking = list.contains(document.activeElement);
    list.replaceChildren(...items);
    if (isWalking) (items[0] ?? input).focus();
    footer.replaceChildren(...ending);
    status.textContent = `${message} ${corrected.textContent}`.trim();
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
        return { answer, items: rows.map((html, at) => resultItem(html, answer.results[at], answer)) };
      },
      show({ answer, items }) {
        const total = answer.results.length;
        const message = say("suggest_results", { n: total });
        const all = element("a", { href: form.action + writeState(state) }, say("suggest_see_all"));
        open(items, message, [element("strong", {}, message), " ", total > 0 ? all : ""], correction(answer, say, "suggest"));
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
  // Losing the focus is no reason to close: that is how a phone's keyboard is put away, to see more.
  for (const type of ["focusin", "pointerdown"]) {
    addEventListener(type, ({ target }) => target instanceof Node && !form.contains(target) && close());
  }
  form.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && panel.hidden) update();
    if (event.key !== "Escape" || panel.hidden) return;
    event.preventDefault();
    input.focus();
    close();
  });
  // A result on this very page loads nothing that would take the panel away.
  list.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.pathname === location.pathname) close();
  });
  addEventListener("hashchange", close);
  walkWithArrows(form, input, list);
  if (document.activeElement === input) update();
}
