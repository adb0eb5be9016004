// Comforts for docs pages. Without them tabs stand one below another, and nothing is lost.

import { element } from "./dom.js";
import { wordsOn } from "./words.js";

const CHOSEN_TAB = "changebook-tab";

/** @typedef {{ button: HTMLButtonElement, panel: HTMLElement }} Tab */

/**
 * @param {Tab[]} tabs
 * @param {Tab} chosen
 */
function show(tabs, chosen) {
  for (const { button, panel } of tabs) {
    const isChosen = button === chosen.button;
    button.ariaSelected = String(isChosen);
    button.tabIndex = isChosen ? 0 : -1;
    panel.hidden = !isChosen;
  }
}

/**
 * Puts a row of buttons above neighbouring tabs.
 * @param {HTMLElement} first
 * @returns {Tab[]}
 */
function gather(first) {
  const tabs = [];
  const list = element("div", { className: "doc-tab-list", role: "tablist" });
  first.before(list);
  for (let panel = /** @type {Element | null} */ (first); panel instanceof HTMLElement && panel.matches(".doc-tab"); panel = panel.nextElementSibling) {
    const title = panel.querySelector(":scope > .doc-title");
    const button = element("button", { type: "button", role: "tab" }, title?.textContent?.trim() ?? "");
    title?.remove();
    Object.assign(panel, { role: "tabpanel", ariaLabel: button.textContent });
    list.append(button);
    tabs.push({ button, panel });
  }
  return tabs;
}

/** Choosing "Windows" once chooses it in every set of tabs, on the next page too. */
function makeTabs() {
  const firsts = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".doc-tab:not(.doc-tab + *)"));
  const sets = [...firsts].map(gather);
  /** @param {string | null} title */
  const choose = (title) => {
    for (const tabs of sets) {
      const chosen = tabs.find(({ button }) => button.textContent === title);
      if (chosen) show(tabs, chosen);
    }
  };
  for (const tabs of sets) {
    show(tabs, tabs[0]);
    tabs.forEach((tab, at) => {
      const { button } = tab;
      button.addEventListener("click", () => {
        const top = button.getBoundingClientRect().top;
        choose(button.textContent);
        show(tabs, tab);
        // Tabs above may have changed their height.
        scrollBy(0, button.getBoundingClientRect().top - top);
        remembered(button.textContent);
      });
      button.addEventListener("keydown", ({ key }) => {
        const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
        const next = step ? tabs.at((at + step) % tabs.length) : undefined;
        next?.button.focus();
        next?.button.click();
      });
    });
  }
  const reveal = () => {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (!target?.closest(".doc-tab[hidden]")) return;
    for (const tabs of sets) tabs.filter(({ panel }) => panel.contains(target)).forEach((tab) => show(tabs, tab));
    target.scrollIntoView();
  };
  choose(remembered());
  addEventListener("hashchange", reveal);
  reveal();
}

/**
 * The tab that was chosen last, which `title` replaces.
 * @param {string | null} [title]
 */
function remembered(title) {
  try {
    if (title) sessionStorage.setItem(CHOSEN_TAB, title);
    return sessionStorage.getItem(CHOSEN_TAB);
  } catch {
    // A browser may refuse all storage.
    return null;
  }
}

function offerCopying() {
  const script = document.querySelector("script[data-words]");
  if (!(script instanceof HTMLElement) || !navigator.clipboard) return;
  const say = wordsOn(script);
  for (const code of document.querySelectorAll(".prose pre")) {
    const button = element("button", { type: "button", className: "doc-copy", ariaLive: "polite" }, say("copy"));
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(code.textContent?.trimEnd() ?? "");
      button.textContent = say("copied");
      setTimeout(() => (button.textContent = say("copy")), 1500);
    });
    const frame = element("div", { className: "doc-copyable" });
    code.replaceWith(frame);
    frame.append(code, button);
  }
}

/** Scrolls a long navigation to the current page. */
function showCurrent() {
  const [tree, current] = [".tree", ".tree [aria-current]"].map((selector) => document.querySelector(selector));
  if (!tree || !current) return;
  const scroll = () => {
    const below = current.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    if (below > tree.clientHeight * 0.75) tree.scrollTop += below - tree.clientHeight / 2;
  };
  tree.addEventListener("toggle", scroll);
  scroll();
}

makeTabs();
offerCopying();
showCurrent();
