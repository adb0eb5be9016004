// What one gets, and what one loses, between two releases: the unions and differences that
// src/history/upgrade.rs takes for the command.

import { affects } from "./advisories.js";

/** @import { Advisory, Contents, Index, Move, Note, Notice, Release } from "./data.js" */

/**
 * @typedef {object} Route
 * @property {number} from The start, or the changelog's first release if the start is older than that.
 * @property {Set<number>} had The start and all that it builds on.
 * @property {number} to
 * @property {number[]} path What the target has and the start has not, oldest first.
 * @property {number[]} own The reverse.
 *
 * @typedef {object} Plan
 * @property {Notice[]} notices
 * @property {Note[]} notes The path's changes that are new, each once.
 * @property {Note[]} hiddenActions Those that need action and that a filter left out.
 * @property {Note[]} alreadyHave The path's changes that the start has too.
 * @property {Note[]} missing The start's own changes that the target's history does not mention.
 * @property {Map<Note, number>} returnsIn For some of those, the first later release to have them.
 * @property {Advisory[]} fixed
 * @property {Advisory[]} reopened
 * @property {Advisory[]} unfixed Those that affect both versions.
 * @property {Move[]} dependencies
 */

/** What a note can need before an upgrade, the most pressing first. */
const NEEDS = ["required", "removal", "deprecation", undefined];

/**
 * @param {Release[]} releases
 * @param {number} start Negative for a version older than every release.
 * @param {number} to
 * @returns {Route}
 */
export function route(releases, start, to) {
  const [had, gets] = [start < 0 ? new Set() : ancestors(releases, start), ancestors(releases, to)];
  /** @type {(ours: Set<number>, theirs: Set<number>) => number[]} */
  const only = (ours, theirs) => [...ours].filter((release) => !theirs.has(release)).sort((a, b) => b - a);
  const path = only(gets, had);
  return { from: start < 0 ? path[0] : start, had, to, path, own: only(had, gets) };
}

/**
 * @param {Index} index
 * @param {Route} way
 * @param {Contents} contents Those of the route's releases.
 * @returns {Plan}
 */
export function plan({ releases, advisories, toolchain }, { from, had, to, path, own }, contents) {
  /** @param {number[]} some */
  const changesIn = (some) => eachChangeOnce(some.flatMap((release) => contents(release).notes));
  /** @param {number[]} some */
  const movesIn = (some) => some.flatMap((release) => contents(release).moves);
  /** @type {(start: boolean, target: boolean) => Advisory[]} */
  const affecting = (start, target) => advisories.filter((one) => affects(one, from) === start && affects(one, to) === target);

  const gained = changesIn(path);
  const isHad = isInAny(had);
  // Finals drop a few of their pre-releases' notes, but not the code.
  const isKnown = isInAny(ancestors(releases, to, { withRepeated: true }));
  const missing = changesIn(own).filter((note) => !isKnown(note));
  const returnsIn = new Map();
  for (const note of missing) {
    const later = carriers(note).filter((release) => release < to && releases[release].stable);
    if (later.length > 0) returnsIn.set(note, Math.max(...later));
  }
  const built = { name: toolchain, from: releases[from].toolchain ?? null, to: releases[to].toolchain ?? null };
  const rebuilt = built.from && built.to && built.from !== built.to ? [built] : [];
  return {
    notices: eachNoticeOnce(path.flatMap((release) => contents(release).notices), releases),
    notes: gained.filter((note) => !isHad(note)),
    hiddenActions: [],
    alreadyHave: gained.filter(isHad),
    missing,
    returnsIn,
    fixed: affecting(true, false),
    reopened: affecting(false, true),
    unfixed: affecting(true, true),
    dependencies: [...rebuilt, ...netMoves(movesIn(own), movesIn(path))],
  };
}

/**
 * All the notes that a plan shows.
 * @param {Plan} planned
 */
export function notesOf({ notes, alreadyHave, missing }) {
  return [...notes, ...alreadyHave, ...missing];
}

/**
 * A release and all that it builds on.
 * @param {Release[]} releases
 * @param {number} start
 */
function ancestors(releases, start, { withRepeated = false } = {}) {
  const found = new Set([start]);
  for (const release of found) {
    const { parents, repeats } = releases[release];
    for (const parent of parents) found.add(parent);
    if (withRepeated && repeats !== undefined) found.add(repeats);
  }
  return found;
}

/** @param {Note} note */
function carriers(note) {
  return [note.release, ...note.also];
}

/**
 * @param {Set<number>} releases
 * @returns {(note: Note) => boolean}
 */
function isInAny(releases) {
  return (note) => carriers(note).some((release) => releases.has(release));
}

/**
 * A notice that a series repeats word for word is given once.
 * @param {Notice[]} notices
 * @param {Release[]} releases
 * @returns {Notice[]}
 */
function eachNoticeOnce(notices, releases) {
  const byWords = new Map();
  for (const notice of notices) {
    const { place, required, title, text } = notice;
    const key = JSON.stringify([releases[place].series, required, title, text]);
    const first = byWords.get(key) ?? { ...notice, repeatedIn: new Set() };
    if (place !== first.place) first.repeatedIn.add(place);
    byWords.set(key, first);
  }
  return [...byWords.values()];
}

/**
 * One note for each change: the first, unless another needs more action.
 * @param {Note[]} notes
 */
function eachChangeOnce(notes) {
  /** @param {Note} note */
  const rank = (note) => NEEDS.indexOf(note.action?.need);
  /** @type {Map<number, Note>} */
  const chosen = new Map();
  for (const note of notes) {
    const rival = chosen.get(note.change);
    if (!rival || rank(note) < rank(rival)) chosen.set(note.change, note);
  }
  return notes.filter((note) => chosen.get(note.change) === note);
}

/**
 * Undoes the moves of the releases left behind, then makes those of the path.
 * @param {Move[]} left
 * @param {Move[]} made
 */
function netMoves(left, made) {
  const undone = left.toReversed().map(({ name, from, to }) => ({ name, from: to, to: from }));
  /** @type {Map<string, Move>} */
  const net = new Map();
  for (const move of [...undone, ...made]) net.set(move.name, { ...(net.get(move.name) ?? move), to: move.to });
  return [...net.values()].filter(({ from, to }) => from !== to).sort((a, b) => (a.name < b.name ? -1 : 1));
}
