// The search page. All its state is in the URL, so that Back and a shared link show the same.

import { element, find } from "../dom.js";
import { wordsOn } from "../words.js";
import { loosenings, offerButton, removals } from "./advice.js";
import { Engine } from "./engine.js";
import { FetchError } from "./files.js";
import { FacetList, showVersions } from "./filters.js";
import { correction, resultItem, walkWithArrows } from "./results.js";
import { readState, writeState } from "./state.js";
import { Turns } from "./turns.js";

/** @import { Answer } from "./engine.js" */
/** @import { State } from "./state.js" */

/** How many results come first, and with each request for more. Each may cost a file. */
const BATCH = { first: 15, more: 30 };

const root = find(document, ".search", HTMLElement);
const input = find(root, "input[name=q]", HTMLInputElement);
const sort = find(root, "select[name=sort]", HTMLSelectElement);
const status = find(root, ".search-status", HTMLElement);
const chosenList = find(root, ".search-chosen", HTMLElement);
const advice = find(root, ".search-advice", HTMLElement);
const list = find(root, ".notes", HTMLUListElement);
const more = find(root, ".search-more", HTMLButtonElement);
const ends = root.querySelectorAll(/** @type {"select"} */ (".search-versions select"));
const authors = root.querySelector(/** @type {"details"} */ ("[data-facet=author]"));

const corrected = element("p", { className: "search-corrected" });
chosenList.before(corrected);

const say = wordsOn(root);
const nameOf = (/** @type {string} */ filter) => root.querySelector(`[data-filter=${filter}]`)?.textContent ?? filter;
const engine = new Engine(root.dataset.index ?? "");
const turns = new Turns();
const facets = new Map(
  Array.from(root.querySelectorAll(/** @type {"details"} */ ("[data-facet]")), (details) => {
    const facet = details.dataset.facet ?? "";
    const choose = (/** @type {string[]} */ slugs) => change({ chosen: { ...wanted.chosen, [facet]: slugs } });
    return [facet, new FacetList(details, say, choose)];
  }),
);

/** Whether the newest step of the history is a query still being typed, which Back takes whole. */
let drafting = false;

let wanted = readState(new URLSearchParams(location.search));
let retryTimer = 0;

/** @param {Partial<State>} changes */
function change(changes, typing = false) {
  wanted = { ...wanted, ...changes };
  writeUrl(typing && drafting ? "replaceState" : "pushState");
  drafting = typing;
  update({ typing });
}

/**
 * Browsers refuse more than ten or twenty changes a second, which a held key makes. Then it waits.
 * @param {"pushState" | "replaceState"} method
 */
function writeUrl(method) {
  const query = writeState(wanted);
  clearTimeout(retryTimer);
  if (query === location.search) return;
  try {
    history[method](null, "", location.pathname + query);
  } catch {
    // Some throw, and some do nothing.
  }
  if (query !== location.search) retryTimer = setTimeout(writeUrl, 1000, method);
}

/** Shows what is wanted. The history remembers how many results were shown, for Back. */
function update({ typing = false, focusAt = -1 } = {}) {
  const state = wanted;
  if (input.value !== state.q) input.value = state.q;
  sort.value = state.sort;
  list.ariaBusy = "true";
  turns.take({
    typing,
    async find(gate) {
      const answer = await engine.search(state, gate, { countAuthors: authors?.open });
      return { answer, rows: await engine.rows(answer.results.slice(0, history.state?.shown ?? BATCH.first), gate) };
    },
    show({ answer, rows }) {
      showResults(state, answer, rows);
      showFilters(state, answer);
      if (focusAt >= 0) /** @type {HTMLElement | undefined} */ (list.children[focusAt])?.focus();
    },
    fail: showFailure,
  });
}

/**
 * @param {State} state
 * @param {Answer} answer
 * @param {string[]} rows
 */
function showResults(state, answer, rows) {
  const { results, table } = answer;
  const items = rows.map((html, place) => resultItem(html, results[place], answer));
  // In order of version the list is a history, and each series is named where it starts.
  if (state.sort !== "relevance") {
    const series = items.map((_, place) => table.versions[table.series.cells[results[place]] - 1]?.series);
    items.forEach((item, place) => {
      if (series[place] && series[place] !== series[place - 1]) item.dataset.series = series[place];
    });
  }
  list.replaceChildren(...items);
  list.ariaBusy = "false";
  more.hidden = rows.length === results.length;

  corrected.replaceChildren(...correction(answer, say, "search"));
  const total = say("search_results", { n: results.length });
  if (results.length > 0) return report(total);
  const offers = loosenings(state, answer, { say, nameOf }).map((offer) => offerButton(offer, follow));
  report(total, say(offers.length > 0 ? "search_none_filtered" : "search_none"), offers);
}

/**
 * Announces the outcome. A problem also takes the place of the results, with its ways out.
 * @param {string} outcome
 * @param {HTMLElement[]} buttons
 */
function report(outcome, problem = "", buttons = []) {
  const aside = [corrected.textContent, problem].filter(Boolean).map((text) => ` ${text}`);
  status.replaceChildren(outcome, element("span", { className: "visually-hidden" }, ...aside));
  advice.replaceChildren(...(problem ? [element("p", {}, problem), ...buttons] : []));
}

/**
 * @param {State} state
 * @param {Answer} answer
 */
function showFilters(state, answer) {
  for (const [facet, facetList] of facets) facetList.show(answer.counts.get(facet)?.values ?? [], state.chosen[facet]);
  for (const select of ends) showVersions(select, answer, state, say);
  const buttons = removals(state, answer, { say, nameOf }).map((offer) =>
    Object.assign(offerButton(offer, follow), { ariaLabel: say("search_remove", { filter: offer.label }) }),
  );
  chosenList.replaceChildren(...buttons);
  root.classList.add("has-counts");
}

/**
 * Takes an offer. Its button is about to go, so the focus moves to what replaces it.
 * @param {State} state
 */
function follow(state) {
  status.focus();
  change(state);
}

/** @param {unknown} error */
function showFailure(error) {
  const retry = () => {
    status.focus();
    if (error instanceof FetchError && error.gone) location.reload();
    else update();
  };
  list.replaceChildren();
  corrected.replaceChildren();
  list.ariaBusy = "false";
  more.hidden = true;
  const button = element("button", { type: "button", className: "button", onclick: retry }, say("search_retry"));
  report("", say("search_failed"), [button]);
}

input.addEventListener("input", () => change({ q: input.value }, true));
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  change({ q: input.value });
});
for (const select of [sort, ...ends]) select.addEventListener("change", () => change({ [select.name]: select.value }));
authors?.addEventListener("toggle", () => authors.open && update());
more.addEventListener("click", () => {
  history.replaceState({ shown: list.children.length + BATCH.more }, "");
  update({ focusAt: list.children.length });
});
addEventListener("popstate", () => {
  drafting = false;
  wanted = readState(new URLSearchParams(location.search));
  update();
});
const toggle = root.querySelector(".search-toggle");
toggle?.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
walkWithArrows(root, input, list);

// Whatever was typed before this script arrived is the query.
if (input.value && !location.search) change({ q: input.value }, true);
else update();
if (!location.search) input.focus();
