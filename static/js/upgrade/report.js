// A whole report: what it covers, its summary and its parts.

import { element } from "../dom.js";
import { copyButton } from "./checklist.js";
import { isFiltering, narrow } from "./filter.js";
import { partsOf } from "./parts.js";
import { notesOf } from "./plan.js";
import { section, summary } from "./sections.js";

/** @import { Say } from "../words.js" */
/** @import { Index, Note, Release } from "./data.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Plan, Route } from "./plan.js" */

/**
 * What the page shows below its form, and the sentence that tells a screen reader of it.
 * @typedef {{ nodes: (Node | string)[], announcement: string }} Answer
 *
 * @typedef {object} Context
 * @property {Index} index
 * @property {Route} way
 * @property {string} packageName Empty if the site has only one.
 * @property {Filter} filter
 * @property {string[]} unknown The filter's values that the site does not have.
 * @property {() => void} clearFilter
 * @property {Say} say
 */

/** A longer list of the releases covered is folded. */
const MOST_RELEASES_OPEN = 24;

/**
 * @param {Plan} whole The plan before any filter.
 * @param {Context} context
 * @returns {Answer}
 */
export function report(whole, { index: { releases, kinds }, way, packageName, filter, unknown, clearFilter, say }) {
  const plan = narrow(whole, filter);
  const isDowngrade = way.to > way.from;
  const ends = { from: `${packageName} ${releases[way.from].label}`.trim(), to: releases[way.to].label };
  const title = say(isDowngrade ? "upgrade_title_down" : "upgrade_title", ends);
  const parts = partsOf(plan, { kinds, isDowngrade, say });
  const counts = { n: notesOf(plan).length, total: notesOf(whole).length };
  const found = say(isFiltering(filter) ? "upgrade_matches" : "upgrade_found", counts);
  const outcome = [found, ...unknown.map((name) => say("upgrade_no_value", { name }))].join(" ");
  const clear = element("button", { type: "button", onclick: clearFilter }, say("upgrade_clear"));
  /** @param {Note} note */
  const returnOf = (note) => releases[plan.returnsIn.get(note) ?? -1];
  return {
    announcement: `${title}. ${outcome}`,
    nodes: [
      element("h2", {}, title),
      coverage(releases, way, say),
      isFiltering(filter) ? element("p", { className: "upgrade-matches" }, outcome, " ", clear) : "",
      parts.length > 0 ? summary(parts, say) : "",
      copyButton(parts, { title, releases, say }),
      ...parts.map((part) => section(part, { say, returnOf })),
    ],
  };
}

/**
 * Some releases as a row of links.
 * @param {Pick<Release, "label" | "url">[]} releases
 */
export function releaseLinks(releases) {
  const links = releases.map(({ label, url }) => element("a", { href: url }, label));
  return element("ul", { className: "upgrade-releases" }, ...links.map((link) => element("li", {}, link)));
}

/**
 * @param {Release[]} releases
 * @param {Route} way
 * @param {Say} say
 */
function coverage(releases, { from, to, path }, say) {
  const covered = path.map((release) => releases[release]).filter(({ duplicate }) => !duplicate);
  const properties = { className: "upgrade-covers" };
  if (covered.length === 0) return element("p", properties, say(from === to ? "upgrade_same" : "upgrade_covers_none"));
  const words = say("upgrade_covers", { n: covered.length });
  return covered.length > MOST_RELEASES_OPEN
    ? element("details", properties, element("summary", {}, words), releaseLinks(covered))
    : element("div", properties, element("p", {}, words), releaseLinks(covered));
}
