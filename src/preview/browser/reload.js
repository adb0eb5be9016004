// Keeps an open tab in step with `changebook serve`.
//
// It polls, because a browser allows six connections to a server and a held one would use them up.

import { showProblems } from "./overlay.js";

/**
 * @typedef {object} Status
 * @property {string} content Changes when pages must be loaded again.
 * @property {string} styles Changes when stylesheets must be.
 * @property {import("./overlay.js").Problems} problems
 */

const INTERVAL_MS = 200;
const RECONNECT_MS = 1000;
const RELOAD_TIMEOUT_MS = 10_000;
const SITE_STYLESHEETS = "link[rel=stylesheet]:not([data-changebook])";

const tag = /** @type {HTMLElement} */ (document.querySelector("script[data-changebook]"));
const shown = { content: tag.dataset.content, styles: tag.dataset.styles, problems: "" };

/**
 * Ends early when the tab is shown again, since a hidden tab's timers may run once a minute.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = () => {
      document.removeEventListener("visibilitychange", end);
      resolve(undefined);
    };
    document.addEventListener("visibilitychange", end);
    setTimeout(end, milliseconds);
  });
}

/**
 * Stylesheets are named after their content, so the new names come from the page as it is now.
 * The old ones stay until the new ones have loaded, and nothing flashes.
 * @param {string} version
 */
async function swapStylesheets(version) {
  const html = await (await fetch(location.href)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const old = document.querySelectorAll(SITE_STYLESHEETS);
  const loading = [...page.querySelectorAll(SITE_STYLESHEETS)].map((original) => {
    const link = /** @type {HTMLLinkElement} */ (document.importNode(original));
    const url = new URL(link.href);
    if (url.origin === location.origin) url.searchParams.set("version", version);
    link.href = url.href;
    document.head.append(link);
    return new Promise((resolve) => (link.onload = link.onerror = resolve));
  });
  await Promise.all(loading);
  old.forEach((link) => link.remove());
}

/** @param {Status} status */
async function catchUp({ content, styles, problems }) {
  if (content !== shown.content) {
    // The browser keeps the scroll position across a reload.
    location.reload();
    await pause(RELOAD_TIMEOUT_MS);
    return;
  }
  if (styles !== shown.styles) {
    await swapStylesheets(styles);
    shown.styles = styles;
  }
  if (JSON.stringify(problems) !== shown.problems) {
    showProblems(problems);
    shown.problems = JSON.stringify(problems);
  }
}

async function follow() {
  for (;;) {
    try {
      await catchUp(await (await fetch(new URL("status.json", import.meta.url))).json());
      await pause(INTERVAL_MS);
    } catch {
      // The server is away, and may come back.
      await pause(RECONNECT_MS);
    }
  }
}

follow();
