// The upgrade page. Every control changes the URL, and the page then shows what the URL asks for.

import { element, find } from "../dom.js";
import { wordsOn } from "../words.js";
import { fetchContents, fetchIndex } from "./data.js";
import { NO_FILTER } from "./filter.js";
import { Panel } from "./panel.js";
import { Picker } from "./picker.js";
import { keepingPlace } from "./place.js";
import { notesOf, plan, route } from "./plan.js";
import { readQuery, writeQuery } from "./query.js";
import { releaseLinks, report } from "./report.js";
import { nearestReleases, packageOfTag, precedesAll, takeRelease } from "./versions.js";

/** @import { Index, Release } from "./data.js" */
/** @import { Query } from "./query.js" */
/** @import { Answer } from "./report.js" */

const root = find(document, ".upgrade", HTMLElement);
const say = wordsOn(root);
const output = find(root, ".upgrade-report", HTMLElement);
const status = find(root, ".upgrade-status", HTMLElement);
const back = find(root, ".upgrade-back", HTMLElement);
const packages = find(root, "select[name=package]", HTMLSelectElement);
const pickers = ["from", "to"].map(
  (end) => new Picker(find(root, `[data-end=${end}]`, HTMLElement), (version) => pick(end, version)),
);
const panel = new Panel(find(root, ".upgrade-filters", HTMLElement), (filter, how) => go({ filter }, how));

/** What is being shown: the URL's `?…`, and its query with the defaults filled in once they are known. */
let search = location.search;
let query = readQuery(search);
/** Calls off the work for the URL before, so that a slow answer never replaces a newer one. */
let turn = new AbortController();
/** The index that the pickers are filled from. */
let pickedIndex = "";

/**
 * Changes part of the URL. A run of typing is one step of the history.
 * @param {Partial<Query>} change
 */
function go(change, { typed = false } = {}) {
  const wanted = writeQuery({ ...query, ...change });
  if (wanted === writeQuery(query)) return;
  history[typed && history.state?.typed ? "replaceState" : "pushState"]({ typed }, "", wanted);
  void update();
}

/**
 * A tag of another package leads there.
 * @param {string} end
 * @param {string} version
 */
function pick(end, version) {
  const tagged = packageOfTag([...packages.options], version)?.value ?? query.package;
  go({ ...(tagged !== query.package && { package: tagged, from: "", to: "" }), [end]: version });
}

async function update() {
  turn.abort();
  turn = new AbortController();
  const { signal } = turn;
  search = location.search;
  query = readQuery(search);
  output.ariaBusy = "true";
  status.textContent = "";
  const { nodes, announcement } = await answer(signal).catch(failure);
  if (signal.aborted) return;
  // A button that goes away with the old report would take the focus with it.
  if (output.contains(document.activeElement)) output.focus({ preventScroll: true });
  const unfolded = [...output.querySelectorAll("details[open][id]")].map(({ id }) => id);
  keepingPlace(root, () => {
    output.replaceChildren(...nodes);
    for (const id of unfolded) unfold(id);
  });
  output.ariaBusy = "false";
  status.textContent = announcement;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function answer(signal) {
  const { filter, unknown, chosen } = panel.show(query.filter);
  const options = [...packages.options];
  const tagged = [query.to, query.from].map((tag) => packageOfTag(options, tag));
  const named = options.find(({ value, text }) => ["", value, text].includes(query.package));
  const option = (query.package ? undefined : tagged.find(Boolean)) ?? named;
  const indexUrl = option?.dataset.index;
  packages.selectedIndex = option?.index ?? -1;
  if (indexUrl !== pickedIndex) for (const picker of pickers) picker.show([]);
  pickedIndex = indexUrl ?? "";
  if (!indexUrl) return notice(say("upgrade_no_package", { name: query.package }));

  const index = await fetchIndex(indexUrl);
  signal.throwIfAborted();
  query = withDefaults({ ...query, package: option.value }, index);
  /** @param {"from" | "to"} end */
  const isOurs = (end) => (packageOfTag(options, query[end]) ?? option) === option;
  /** @param {"from" | "to"} end */
  const take = (end) => (isOurs(end) ? takeRelease(index.releases, query[end], end) : -1);
  const [from, to] = [take("from"), take("to")];
  /** @type {[string, number][]} */
  const ends = [[query.from, from], [query.to, to]];
  ends.forEach(([asked, place], end) => pickers[end].show(index.releases, index.releases[place], asked));
  if (from < 0 && !(isOurs("from") && precedesAll(index.releases, query.from))) return unknownVersion(index.releases, "from");
  if (to < 0) return unknownVersion(index.releases, "to");

  const way = route(index.releases, from, to);
  const contents = await fetchContents(index, [...way.path, ...way.own]);
  signal.throwIfAborted();
  const whole = plan(index, way, contents);
  keepingPlace(root, () => panel.count(notesOf(whole), filter));
  const packageName = packages.closest("[hidden]") ? "" : option.text;
  const clearFilter = () => go({ filter: NO_FILTER });
  const url = new URL(writeQuery(query), location.href).href;
  return report(whole, { index, way, ends, packageName, filter, chosen, url, unknown, clearFilter, say });
}

/**
 * A target alone is reached from the release before it, and a start alone leads to the latest.
 * @param {Query} asked
 * @param {Index} index
 */
function withDefaults(asked, { releases, from, to }) {
  const target = asked.to ? releases[takeRelease(releases, asked.to, "to")] : undefined;
  const start = target ? (releases[target.parents[0]] ?? target) : releases[from];
  return { ...asked, from: asked.from || start.name, to: asked.to || releases[to].name };
}

/**
 * @param {string} message
 * @param {Node[]} remedies
 * @returns {Answer}
 */
function notice(message, ...remedies) {
  const box = element("div", { className: "notice" }, element("p", {}, message), ...remedies);
  return { nodes: [box], announcement: message };
}

/**
 * @param {Release[]} releases
 * @param {"from" | "to"} end
 */
function unknownVersion(releases, end) {
  const nearest = nearestReleases(releases, query[end]);
  const offers = nearest.map(({ label, name }) => ({ label, url: writeQuery({ ...query, [end]: name }) }));
  return notice(say("upgrade_no_release", { name: query[end] }), releaseLinks(offers));
}

function failure() {
  const retry = element("button", { className: "button", type: "button", onclick: update }, say("upgrade_retry"));
  return notice(say("upgrade_failed"), retry);
}

/** @param {string} id */
function unfold(id) {
  const part = document.getElementById(id);
  if (part instanceof HTMLDetailsElement) part.open = true;
  return part;
}

packages.addEventListener("change", () => go({ package: packages.value, from: "", to: "" }));
find(root, ".upgrade-swap", HTMLElement).addEventListener("click", () => go({ from: query.to, to: query.from }));
find(root, "form", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
// A link to the anchor that the URL has already changes no hash, and so would open nothing.
output.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest(".upgrade-summary a, .upgrade-hidden");
  if (link instanceof HTMLAnchorElement) unfold(link.hash.slice(1));
});
// The way back is offered once the summary is a screen away.
addEventListener("scroll", () => {
  const summary = output.querySelector("#summary");
  back.hidden = !summary || summary.getBoundingClientRect().bottom > -innerHeight;
});
// A jump to a part is a step of the history too, but needs no new report.
addEventListener("popstate", () => location.search !== search && update());

await update();
// The part that a shared link leads to was not there when the browser looked for it.
if (location.hash) unfold(location.hash.slice(1))?.scrollIntoView();
