// A whole report: what it covers, its summary and its parts.

import { element } from "../dom.js";
import { affects, remedy } from "./advisories.js";
import { copyButton } from "./checklist.js";
import { isFiltering, narrow, unmatched } from "./filter.js";
import { partsOf } from "./parts.js";
import { notesOf } from "./plan.js";
import { section, summary } from "./sections.js";
import { takenFor } from "./versions.js";

/** @import { Say } from "../words.js" */
/** @import { Advisory, Index, Note, Release } from "./data.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Plan, Route } from "./plan.js" */

/**
 * What the page shows below its form, and the sentence that tells a screen reader of it.
 * @typedef {{ nodes: (Node | string)[], announcement: string }} Answer
 *
 * @typedef {object} Context
 * @property {Index} index
 * @property {Route} way
 * @property {[asked: string, release: number][]} ends The two versions, as typed and as taken.
 * @property {string} packageName Empty if the site has only one.
 * @property {Filter} filter
 * @property {string[]} chosen What the filter's values and names are called.
 * @property {string} url The report's own, with nothing but names in it.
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
export function report(whole, context) {
  const { index, way, packageName, filter, unknown, say } = context;
  const { releases } = index;
  const plan = narrow(whole, filter);
  const isDowngrade = way.to > way.from;
  const first = `${packageName} ${releases[way.from].label}`.trim();
  const labels = { from: way.had.size > 0 ? first : context.ends[0][0], to: releases[way.to].label };
  const title = say(isDowngrade ? "upgrade_title_down" : "upgrade_title", labels);
  const parts = partsOf(plan, { index, isDowngrade, say });
  const taken = context.ends.flatMap(([asked, release]) =>
    release < 0 ? say("upgrade_starts_later", { asked, release: first }) : (takenFor(asked, releases[release], say) ?? []),
  );
  const counts = { n: notesOf(plan).length, total: notesOf(whole).length };
  const found = say(isFiltering(filter) ? "upgrade_matches" : "upgrade_found", counts);
  const outcome = [found, ...unknown.map((name) => say("upgrade_no_value", { name }))].join(" ");
  const hidden = plan.hiddenActions.length > 0 ? say("upgrade_hidden", { n: plan.hiddenActions.length }) : "";
  const filtered = isFiltering(filter) ? [say("upgrade_filtered_by", { filters: context.chosen.join(", ") }), hidden] : [];
  /** @param {Note} note */
  const returnOf = (note) => releases[plan.returnsIn.get(note) ?? -1];
  /** @param {Advisory} advisory */
  const remedyOf = (advisory) => (affects(advisory, way.to) ? remedy(advisory, way.to, { releases, say }) : undefined);
  return {
    announcement: [`${title}.`, ...taken, outcome, hidden].join(" ").trim(),
    nodes: [
      element("h2", {}, title),
      taken.length > 0 ? element("p", { className: "upgrade-taken" }, taken.join(" ")) : "",
      coverage(releases, way, say),
      isFiltering(filter) ? matches(whole, { outcome, hidden }, context) : "",
      parts.length > 0 ? summary(parts, say) : "",
      copyButton(parts, { title, url: context.url, remarks: [...taken, ...filtered], releases, say }),
      ...parts.map((part) => section(part, { say, releases, returnOf, remedyOf })),
    ],
  };
}

/**
 * What the filter kept and hid, and what it made of the reader's names.
 * @param {Plan} whole
 * @param {{ outcome: string, hidden: string }} sentences
 * @param {Context} context
 */
function matches(whole, { outcome, hidden }, { filter, clearFilter, say }) {
  const texts = [...notesOf(whole), ...whole.notices].map(({ text }) => text);
  const absent = unmatched(filter.mentions, [...texts, ...whole.dependencies.map(({ name }) => name)]);
  /** @type {(word: string, names: string[]) => HTMLElement | string} */
  const list = (word, names) => {
    const codes = names.flatMap((name) => [" ", element("code", {}, name)]);
    return names.length > 0 ? element("p", { className: "upgrade-names" }, say(word), ...codes) : "";
  };
  return element(
    "div",
    { className: "upgrade-matches" },
    element("p", {}, outcome, " ", element("button", { type: "button", onclick: clearFilter }, say("upgrade_clear"))),
    hidden && element("p", {}, element("a", { className: "upgrade-hidden", href: "#outside" }, hidden)),
    list("upgrade_names_found", filter.mentions.filter((name) => !absent.includes(name))),
    list("upgrade_names_unmatched", absent),
  );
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
