// One version picker. In a long history a list of series stands before the releases, to jump by.
// A field takes what no list has: a tag, `1.27.x`, a vendor's build.

import { element, find } from "../dom.js";

/** @import { Release } from "./data.js" */

/** Up to here a list is quickly scrolled, even on a phone. */
const SHORT_LIST = 50;

export class Picker {
  #series;
  #release;
  #typed;
  #asked = "";
  /** @type {Release[]} */
  #releases = [];

  /**
   * @param {HTMLElement} root
   * @param {(version: string) => void} pick
   */
  constructor(root, pick) {
    this.#series = find(root, ".upgrade-series", HTMLSelectElement);
    this.#release = find(root, "select[name]", HTMLSelectElement);
    // A site's own template may have no such field.
    this.#typed = root.querySelector("input") ?? element("input", {});
    this.#typed.addEventListener("change", () => this.#typed.value.trim() && pick(this.#typed.value.trim()));
    this.#release.addEventListener("change", () => pick(this.#release.value));
    this.#series.addEventListener("change", () => {
      const members = this.#releases.filter(({ series }) => series === this.#series.value);
      pick((members.find(({ stable }) => stable) ?? members[0]).name);
    });
  }

  /**
   * @param {Release[]} releases None while they are on their way.
   * @param {Release} [chosen]
   * @param {string} [asked] What it was taken for.
   */
  show(releases, chosen, asked = this.#asked) {
    // The reader may be typing here while the other end's answer arrives.
    if (asked !== this.#asked) this.#typed.value = asked === chosen?.name ? "" : asked;
    this.#asked = asked;
    if (releases !== this.#releases) this.#fill(releases);
    this.#release.selectedIndex = [...this.#release.options].findIndex(({ value }) => value === chosen?.name);
    this.#series.selectedIndex = [...this.#series.options].findIndex(({ value }) => value === chosen?.series);
  }

  /** @param {Release[]} releases */
  #fill(releases) {
    /** @type {Map<string, HTMLOptGroupElement>} */
    const groups = new Map();
    for (const { name, label, series } of releases.filter(({ duplicate }) => !duplicate)) {
      const group = groups.get(series) ?? element("optgroup", { label: series || label });
      group.append(new Option(label, name));
      groups.set(series, group);
    }
    // Series of a release or two would make a second list as long as the first.
    const isBySeries = releases.length > Math.max(SHORT_LIST, 3 * groups.size);
    const lists = [...groups.values()];
    this.#release.replaceChildren(...(isBySeries ? lists : lists.flatMap((group) => [...group.children])));
    this.#release.disabled = releases.length === 0;
    this.#series.replaceChildren(...[...groups].map(([series, { label }]) => new Option(label, series)));
    this.#series.hidden = !isBySeries;
    this.#releases = releases;
  }
}
