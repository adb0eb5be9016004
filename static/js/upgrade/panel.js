// The filters' panel: a box for the reader's own names, and a checkbox for each value of each facet.

import { find } from "../dom.js";
import { FACETS } from "../facets.js";
import { countValues, filterOf } from "./filter.js";
import { namesIn } from "./names.js";

/** @import { Note } from "./data.js" */
/** @import { Filter } from "./filter.js" */

/** How long typing has to pause before the report follows, in milliseconds. */
const PAUSE = 200;

export class Panel {
  #root;
  #mentions;
  /** The wait for a pause in typing, while there is one. */
  #pause = 0;

  /**
   * @param {HTMLElement} root
   * @param {(filter: Filter, how: { typed: boolean }) => void} choose
   */
  constructor(root, choose) {
    this.#root = root;
    this.#mentions = find(root, "textarea", HTMLTextAreaElement);
    root.addEventListener("input", ({ target }) => {
      const typed = target === this.#mentions;
      const follow = () => {
        this.#pause = 0;
        choose(this.#read(), { typed });
      };
      clearTimeout(this.#pause);
      if (typed) this.#pause = setTimeout(follow, PAUSE);
      else follow();
    });
  }

  /**
   * Shows a filter, in which a value may go by its slug or its name, with or without "SIG".
   * Gives it with slugs alone, what its values are called, and those that the site does not have.
   * @param {Filter} wanted
   */
  show(wanted) {
    const filter = { ...wanted };
    /** @type {string[]} */
    const unknown = [];
    for (const facet of FACETS) {
      const boxes = this.#boxes(facet);
      const chosen = wanted[facet].map((name) => boxCalled(boxes, name));
      for (const box of boxes) box.checked = chosen.includes(box);
      filter[facet] = wanted[facet].map((name, at) => chosen[at]?.value ?? name);
      unknown.push(...wanted[facet].filter((_, at) => !chosen[at]));
    }
    // What was pasted stays as it is for as long as it means the same.
    const isCurrent = this.#pause || namesIn(this.#mentions.value).join() === wanted.mentions.join();
    if (!isCurrent) this.#mentions.value = wanted.mentions.join("\n");

    sumUp(this.#root, "data-title", wanted.mentions);
    for (const fold of this.#root.querySelectorAll(".upgrade-facet")) sumUp(fold, "data-name");
    return { filter, unknown, chosen: [...checkedIn(this.#root, "data-title"), ...unknown, ...wanted.mentions] };
  }

  /**
   * Offers the values that would show any of an upgrade's notes, each with their number.
   * @param {Note[]} notes
   * @param {Filter} filter
   */
  count(notes, filter) {
    for (const facet of FACETS) {
      const counts = countValues(notes, filter, facet);
      for (const box of this.#boxes(facet)) {
        const label = box.closest("label") ?? box;
        label.hidden = !counts.has(box.value) && !box.matches(":checked, :focus");
        label.querySelector("small")?.replaceChildren((counts.get(box.value) ?? 0).toLocaleString("en"));
      }
    }
  }

  /** @returns {Filter} */
  #read() {
    /** @param {string} facet */
    const checked = (facet) => this.#boxes(facet).flatMap((box) => (box.checked ? box.value : []));
    return filterOf(checked, namesIn(this.#mentions.value));
  }

  /** @param {string} facet */
  #boxes(facet) {
    return [...this.#root.querySelectorAll("input")].filter(({ name }) => name === facet);
  }
}

/**
 * Lists what is chosen inside a fold on its summary.
 * @param {Element} fold
 * @param {string} attribute What to call a value: its title has the "SIG" that its name lacks.
 * @param {string[]} names
 */
function sumUp(fold, attribute, names = []) {
  fold.querySelector(".upgrade-chosen")?.replaceChildren([...checkedIn(fold, attribute), ...names].join(", "));
}

/**
 * @param {Element} fold
 * @param {string} attribute
 */
function checkedIn(fold, attribute) {
  return [...fold.querySelectorAll(":checked")].map((box) => box.getAttribute(attribute) ?? "");
}

/**
 * @param {HTMLInputElement[]} boxes
 * @param {string} name
 */
function boxCalled(boxes, name) {
  /** @param {string} text */
  const slug = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  const bare = slug(name).replace(/^sig-/, "");
  return (
    boxes.find(({ value }) => value === name) ??
    boxes.find(({ value }) => value === slug(name)) ??
    boxes.find(({ value, dataset }) => value === bare || slug(dataset.name ?? "") === bare)
  );
}
