// Small comforts for every page. Each page is complete without them.

import { copyPermalinks } from "./permalink.js";

/** Marks the outline's entry for the section being read. */
function followOutline() {
  const links = [...document.querySelectorAll(".outline a")];
  const targets = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  const mark = () => {
    const current = targets.findLastIndex((target) => target?.offsetParent && target.getBoundingClientRect().top < 140);
    if (links[current]?.classList.contains("current")) return;
    links.forEach((link, at) => link.classList.toggle("current", at === current));
    // On a phone the outline is a strip, which has to move along.
    const link = /** @type {HTMLElement | undefined} */ (links[current]);
    link?.parentElement?.scrollTo({ left: link.offsetLeft - link.parentElement.clientWidth / 4 });
  };
  if (links.length > 0) addEventListener("scroll", mark, { passive: true });
}

/** Narrows a list of names to those that hold what is typed above it. */
function filterNames() {
  const input = document.querySelector("input.filter");
  if (!(input instanceof HTMLInputElement)) return;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    for (const row of document.querySelectorAll(".filtered > *")) {
      row.toggleAttribute("hidden", !row.querySelector("a")?.textContent?.toLowerCase().includes(wanted));
    }
  });
}

/** Marks the column of the kind that a link asks for, whose cells lead to its notes. */
function markKind() {
  const kind = CSS.escape(new URLSearchParams(location.search).get("kind") ?? "");
  const column = document.querySelector(`.matrix .k-${kind}`)?.closest("th")?.cellIndex;
  if (column === undefined) return;
  for (const row of document.querySelectorAll(".matrix tr")) row.children[column]?.classList.add("asked");
}

/** A link to a folded part opens it. */
function unfoldTarget() {
  document.querySelector(":target")?.closest("details")?.setAttribute("open", "");
}

/** `/` leads to the search box, whose code is fetched when something is first typed. */
function offerSearch() {
  const input = /** @type {HTMLInputElement | null} */ (document.querySelector("[role=search] input[name=q]"));
  const form = input?.form;
  if (!form) return;
  addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches(":read-write, select");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  if (!form.matches(".site-search")) return;
  input.addEventListener("input", async () => (await import("./search/box.js")).suggest(form), { once: true });
}

/** Lets a long page be narrowed in place. */
async function offerNarrowing() {
  const form = document.querySelector("form.narrow");
  if (!(form instanceof HTMLFormElement)) return;
  // A short page hides its form until a link asks for some of its notes.
  if (!form.hidden || location.search) (await import("./search/narrow.js")).narrow(form);
}

if (document.body.dataset.copied) copyPermalinks(document.body.dataset.copied);
offerSearch();
offerNarrowing();
followOutline();
filterNames();
markKind();
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
