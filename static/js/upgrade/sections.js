// The parts of a report as elements, and the summary that leads to them.

import { element } from "../dom.js";

/** @import { Say } from "../words.js" */
/** @import { Advisory, Move, Note, Release } from "./data.js" */
/** @import { Part } from "./parts.js" */

/** @typedef {{ say: Say, returnOf: (note: Note) => Release | undefined }} Context */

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
    part.notes && noteList(part.notes, context),
    part.advisories && advisoryList(part.advisories, context.say),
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
 * @param {Note[]} notes
 * @param {Context} context
 */
function noteList(notes, { say, returnOf }) {
  const list = element("ul", { className: "notes" });
  for (const note of notes) {
    // The build has made this HTML safe.
    const item = list.appendChild(element("li", { className: "note", innerHTML: note.html }));
    const release = returnOf(note);
    if (!release) continue;
    const words = say("upgrade_returns_in", { release: release.label });
    item.prepend(element("a", { className: "flag latest upgrade-returns", href: release.url }, words));
  }
  return list;
}

/**
 * @param {Advisory[]} advisories
 * @param {Say} say
 */
function advisoryList(advisories, say) {
  const items = advisories.map(({ cve, url, title, rating, inferred }) => {
    const remarks = [rating, inferred && say("upgrade_inferred")];
    const flags = remarks.flatMap((remark) => (remark ? [" ", element("b", { className: "flag" }, remark)] : []));
    const name = element("p", {}, element("a", { href: url }, cve), ...flags);
    return element("li", {}, name, title ? element("p", {}, title) : "");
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
