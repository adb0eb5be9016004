// Drives the search page, for its tests and its benchmark.

import assert from "node:assert/strict";

import { seededQueries } from "./seeded-queries.js";

/** Waits until the page shows what its URL asks for. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector(".search .notes").ariaBusy === "false");
}

export async function openSearch(page, server, parameters = {}) {
  await page.goto(`${server.url}search/?${new URLSearchParams(parameters)}`);
  await settled(page);
}

/** The results on show, once there are some to show. */
export async function shownResults(page) {
  await settled(page);
  return page.$$eval(".search .notes > li", (items) =>
    items.map((item) => ({
      url: item.querySelector("a.permalink").getAttribute("href"),
      text: item.textContent,
      marks: Array.from(item.querySelectorAll("mark"), (mark) => mark.textContent),
      isNote: item.classList.contains("note"),
    })),
  );
}

/** Every note that a search finds. The history's state asks for all of them, as after much paging. */
export async function allNotesFound(page, parameters) {
  await page.evaluate((query) => {
    history.pushState({ shown: Infinity }, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }, String(new URLSearchParams(parameters)));
  await settled(page);
  return page.$$eval(".search .note .permalink", (links) => links.map((link) => link.getAttribute("href")));
}

/**
 * Checks that seeded queries find first what a plain scan finds, and that phrases and numbers find
 * no more. Returns how many the scan answered.
 */
export async function compareWithScan(page, { notes, scan }, count) {
  const shapes = ["identifier", "words", "pr", "phrase", "prefix"];
  let answered = 0;
  for (const { shape, parameters } of seededQueries(notes, count, { shapes, filtered: true })) {
    const changeOf = new Map(scan(parameters).map((note) => [note.url, note.change]));
    // A note that the scan does not find keeps its URL, and so shows up as a difference.
    const found = (await allNotesFound(page, parameters)).map((url) => changeOf.get(url) ?? url);
    const expected = [...new Set(changeOf.values())];
    const exact = ["pr", "phrase"].includes(shape) ? found : found.slice(0, expected.length);
    assert.deepEqual(exact.sort(), expected.sort(), JSON.stringify(parameters));
    if (expected.length > 0) answered++;
  }
  return answered;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}
