// The filters beside the results: a list of boxes to tick for each facet, and a range of versions.

import { element, find } from "../dom.js";
import { fold } from "./text.js";

/** @import { Say } from "../words.js" */
/** @import { Answer } from "./engine.js" */
/** @import { Counts } from "./sieve.js" */
/** @import { State } from "./state.js" */

/** How many values a facet lists at first, and at most. Beyond that they are found by name. */
const LISTED = { first: 7, most: 40 };

export class FacetList {
  #root;
  #list;
  #finder;
  #more;
  #say;
  #expanded = false;
  /** @type {Counts["values"]} */
  #values = [];
  /** @type {string[]} */
  #chosen = [];

  /**
   * @param {HTMLDetailsElement} root
   * @param {Say} say
   * @param {(slugs: string[]) => void} choose
   */
  constructor(root, say, choose) {
    this.#say = say;
    this.#root = root;
    this.#list = find(root, "ul", HTMLUListElement);
    this.#finder = find(root, ".facet-finder", HTMLInputElement);
    this.#more = find(root, ".facet-more", HTMLButtonElement);
    this.#list.addEventListener("change", ({ target }) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (target);
      this.#chosen = checked ? [...this.#chosen, value] : this.#chosen.filter((slug) => slug !== value);
      choose(this.#chosen);
    });
    this.#finder.addEventListener("input", () => this.#draw());
    this.#more.addEventListener("click", () => {
      this.#expanded = !this.#expanded;
      this.#draw();
    });
  }

  /**
   * @param {Counts["values"]} values
   * @param {string[]} chosen
   */
  show(values, chosen) {
    this.#chosen = chosen;
    this.#values = values
      .filter((value) => value.count > 0 || chosen.includes(value.slug))
      .sort((a, b) => b.count - a.count);
    // A closed list may not have been counted yet, so it stays on offer.
    this.#root.hidden = this.#root.open && this.#values.length === 0 && !this.#root.matches(":focus-within");
    this.#finder.hidden = this.#values.length <= LISTED.most && !this.#finder.value;
    this.#draw();
  }

  #draw() {
    const wanted = fold(this.#finder.value.trim());
    const offered = wanted ? this.#values.filter(({ label }) => fold(label).includes(wanted)) : this.#values;
    const limit = this.#expanded ? LISTED.most : LISTED.first;
    const listed = offered.filter(({ slug }, place) => place < limit || this.#chosen.includes(slug));
    const focused = /** @type {HTMLInputElement | null} */ (this.#list.querySelector("input:focus"))?.value;
    this.#list.replaceChildren(...listed.map((value) => this.#item(value)));
    for (const box of this.#list.querySelectorAll("input")) if (box.value === focused) box.focus();
    this.#more.hidden = offered.length <= LISTED.first;
    this.#more.textContent = this.#say(this.#expanded ? "search_fewer" : "search_more");
  }

  /** @param {Counts["values"][0]} value */
  #item(value) {
    const name = this.#root.dataset.facet;
    const box = element("input", { type: "checkbox", name, value: value.slug, checked: this.#chosen.includes(value.slug) });
    const label = element("span", { className: "facet-label" }, value.label);
    const tally = element("span", { className: "facet-count" }, value.count.toLocaleString("en"));
    return element("li", {}, element("label", {}, box, label, " ", tally));
  }
}

/**
 * Fills one end of the range of versions: each series, with its count, and then its versions.
 * @param {HTMLSelectElement} select
 * @param {Answer} answer
 * @param {State} state
 * @param {Say} say
 */
export function showVersions(select, { table, counts }, state, say) {
  const series = counts.get("versions")?.values.toReversed() ?? [];
  if (select.length === 1) {
    const groups = new Map(series.map(({ slug }) => [slug, element("optgroup", { label: slug }, new Option("", slug))]));
    for (const version of table.versions.toReversed()) {
      if (version.name !== version.series) groups.get(version.series)?.append(new Option(version.name));
    }
    select.append(...groups.values());
  }
  select.querySelectorAll("optgroup > :first-child").forEach((option, place) => {
    option.textContent = say("search_series", { series: series[place].slug, n: series[place].count });
  });
  select.value = select.name === "from" ? state.from : state.to;
}
