// The parts of a report as elements, and the summary that leads to them.

import { element } from "../dom.js";

/** @import { Say } from "../words.js" */
/** @import { Advisory, Move, Note, Notice, Release } from "./data.js" */
/** @import { Part } from "./parts.js" */

/**
 * @typedef {object} Context
 * @property {Say} say
 * @property {Release[]} releases
 * @property {(note: Note) => Release | undefined} returnOf
 * @property {(advisory: Advisory) => { words: string, fix?: Release } | undefined} remedyOf
 */

/**
 * The pressing parts as tiles, then lists of the kinds and of the others.
 * @param {Part[]} parts
 * @param {Say} say
 */
export function summary(parts, say) {
  /** @type {(className: string, some: Part[]) => HTMLElement[]} */
  const list = (className, some) => {
    const links = some.map((part) => element("a", { href: `#${part.id}` }, ...caption(part)));
    return some.length > 0 ? [element("ul", { className }, ...links.map((link) => element("li", {}, link)))] : [];
  };
  const calm = parts.filter(({ isPressing }) => !isPressing);
  return element(
    "nav",
    { id: "summary", className: "upgrade-summary", ariaLabel: say("upgrade_summary") },
    ...list("upgrade-tiles", parts.filter(({ isPressing }) => isPressing)),
    ...list("counted upgrade-kinds", calm.filter(({ kind }) => kind)),
    ...list("counted", calm.filter(({ kind }) => !kind)),
  );
}

/**
 * @param {Part} part
 * @param {Context} context
 */
export function section(part, context) {
  const heading = element("h3", {}, ...caption(part));
  const body = [
    part.help && element("p", { className: "quiet" }, part.help),
    ...(part.notices ?? []).map((one) => notice(one, context)),
    part.notes?.length && noteList(part.notes, context),
    part.advisories && advisoryList(part.advisories, context),
    part.moves && moveTable(part.moves, context.say),
  ].filter((child) => child instanceof HTMLElement);
  const properties = { id: part.id, className: "upgrade-part" };
  return part.isFolded
    ? element("details", properties, element("summary", {}, heading), ...body)
    : element("section", properties, heading, ...body);
}

/** @param {Part} part */
function caption({ title, kind, count }) {
  const name = element("span", kind ? { className: `kind k-${kind}` } : {}, title);
  return [name, " ", element("small", {}, count.toLocaleString("en"))];
}

/**
 * @param {Notice} notice
 * @param {Context} context
 */
function notice({ place, title, url, html, repeatedIn }, { releases, say }) {
  const labels = [...(repeatedIn ?? [])].map((release) => releases[release].label).join(", ");
  const repeats = labels && element("span", { className: "quiet" }, say("upgrade_repeated_in", { releases: labels }));
  const source = element("a", { href: url }, releases[place].label);
  const heading = element("p", { className: "upgrade-source" }, source, title ? element("b", {}, title) : "", repeats);
  // The build has made this HTML safe.
  return element("div", { className: "upgrade-notice" }, heading, element("div", { className: "prose", innerHTML: html }));
}

/**
 * @param {Note[]} notes
 * @param {Context} context
 */
function noteList(notes, { say, returnOf }) {
  const list = element("ul", { className: "notes" });
  for (const note of notes) {
    // The build has made this HTML safe.
    const item = list.appendChild(element("li", { className: "note", innerHTML: note.html }));
    item.dataset.change = String(note.change);
    const release = returnOf(note);
    if (!release) continue;
    const words = say("upgrade_returns_in", { release: release.label });
    item.prepend(element("a", { className: "flag latest upgrade-returns", href: release.url }, words));
  }
  return list;
}

/**
 * @param {Advisory[]} advisories
 * @param {Pick<Context, "say" | "remedyOf">} context
 */
export function advisoryList(advisories, { say, remedyOf }) {
  const items = advisories.map((advisory) => {
    const { cve, url, headline, rating, inferred } = advisory;
    const remarks = [rating, inferred && say("upgrade_inferred")];
    const flags = remarks.flatMap((remark) => (remark ? [" ", element("b", { className: "flag" }, remark)] : []));
    const name = element("p", {}, element("a", { href: url }, cve), ...flags);
    const { words, fix } = remedyOf(advisory) ?? {};
    const remedy = words ? element("p", { className: "upgrade-remedy" }, fix ? element("a", { href: fix.url }, words) : words) : "";
    return element("li", {}, name, headline ? element("p", {}, headline) : "", remedy);
  });
  return element("ul", { className: "advisories" }, ...items);
}

/**
 * @param {Move[]} moves
 * @param {Say} say
 */
function moveTable(moves, say) {
  const columns = ["module", "module_from", "module_to"];
  const head = element("tr", {}, ...columns.map((word) => element("th", { scope: "col" }, say(`upgrade_${word}`))));
  const rows = moves.map(({ name, from, to }) => {
    const versions = [from ?? say("upgrade_added"), to ?? say("upgrade_removed")];
    return element("tr", {}, element("th", { scope: "row" }, name), ...versions.map((one) => element("td", {}, one)));
  });
  return element("table", { className: "index modules" }, element("thead", {}, head), element("tbody", {}, ...rows));
}
