// The security page's question: which advisories affect the version in the URL?

import { find } from "../dom.js";
import { wordsOn } from "../words.js";
import { affects, remedy } from "./advisories.js";
import { fetchIndex } from "./data.js";
import { advisoryList } from "./sections.js";
import { packageOfTag, takeRelease, takenFor } from "./versions.js";

const root = find(document, ".affects", HTMLElement);
const say = wordsOn(root);
const packages = find(root, "select", HTMLSelectElement);
const version = find(root, "input", HTMLInputElement);
const status = find(root, "[role=status]", HTMLElement);
const output = find(root, ".affects-answer", HTMLElement);

/** Fetches the chosen package's index, and offers its versions. */
async function load() {
  const index = await fetchIndex(packages.selectedOptions[0].dataset.index ?? "");
  const stable = index.releases.filter((release) => release.stable && !release.duplicate);
  find(root, "datalist", HTMLElement).replaceChildren(...stable.map(({ label }) => new Option(label)));
  version.placeholder = stable[0]?.label ?? "";
  return index;
}

async function update() {
  const { search } = location;
  const query = new URLSearchParams(search);
  const asked = (version.value = query.get("version")?.trim() ?? "");
  const options = [...packages.options];
  const named = options.find(({ value }) => value === (query.get("package") ?? ""));
  packages.selectedIndex = (packageOfTag(options, asked) ?? named)?.index ?? 0;
  const index = await load().catch(() => undefined);
  if (location.search !== search) return;
  output.replaceChildren();
  status.textContent = index || !asked ? "" : say("upgrade_failed");
  if (index && asked) answer(index, asked);
}

/**
 * @param {import("./data.js").Index} index
 * @param {string} asked
 */
function answer({ releases, advisories }, asked) {
  const place = takeRelease(releases, asked, "from");
  if (place < 0) {
    status.textContent = say("upgrade_affects_unknown", { name: asked });
    return;
  }
  const found = advisories.filter((advisory) => affects(advisory, place));
  const counted = say(found.length > 0 ? "upgrade_affects" : "upgrade_affects_none", { n: found.length, release: releases[place].label });
  status.textContent = [takenFor(asked, releases[place], say), counted].join(" ").trim();
  if (found.length === 0) return;
  output.append(advisoryList(found, { say, remedyOf: (advisory) => remedy(advisory, place, { releases, say }) }));
}

find(root, "form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const parameters = [["package", packages.value], ["version", version.value.trim()]];
  history.pushState(null, "", `?${new URLSearchParams(parameters.filter(([, value]) => value))}`);
  void update();
});
packages.addEventListener("change", () => void load());
addEventListener("popstate", update);
await update();
