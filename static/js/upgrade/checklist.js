// The action items as a Markdown checklist for a ticket, and the button that copies it.

import { element } from "../dom.js";

/** @import { Say } from "../words.js" */
/** @import { Note, Release } from "./data.js" */
/** @import { Part } from "./parts.js" */

/** @typedef {{ title: string, releases: Release[], say: Say }} Context */

/**
 * Plain text as one line of Markdown that shows it.
 * @param {string} text
 */
function asText(text) {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&$]/g, "\\$&");
}

/**
 * @param {Part[]} parts
 * @param {Context} context
 */
function checklist(parts, { title, releases, say }) {
  /** @param {Note} note */
  const item = ({ release, action, text }) => {
    const link = `[${asText(releases[release].label)}](${new URL(action?.url ?? "", location.href)})`;
    return `- [ ] ${link}${action?.inferred ? ` (${asText(say("upgrade_inferred"))})` : ""}: ${asText(text)}`;
  };
  const lists = parts.flatMap((part) => [`## ${asText(part.title)}`, part.notes?.map(item).join("\n")]);
  return `${[`# ${asText(title)}`, `<${location.href.split("#")[0]}>`, ...lists].join("\n\n")}\n`;
}

/**
 * The button and what it has to say, or nothing if no note needs action.
 * @param {Part[]} parts
 * @param {Context} context
 */
export function copyButton(parts, context) {
  const { say } = context;
  const listed = parts.filter(({ isChecklist }) => isChecklist);
  const n = listed.reduce((sum, { count }) => sum + count, 0);
  const button = element("button", { className: "button", type: "button" }, say("upgrade_copy", { n }));
  const outcome = element("span", { className: "quiet", ariaLive: "polite" });
  const byHand = element("textarea", { hidden: true, readOnly: true, rows: 8, ariaLabel: say("upgrade_checklist") });
  button.addEventListener("click", async () => {
    byHand.value = checklist(listed, context);
    try {
      await navigator.clipboard.writeText(byHand.value);
      outcome.textContent = say("upgrade_copied");
    } catch {
      // There is no clipboard over plain HTTP.
      outcome.textContent = say("upgrade_copy_by_hand");
      byHand.hidden = false;
      byHand.select();
    }
  });
  return n > 0 ? element("div", { className: "actions upgrade-copy" }, button, outcome, byHand) : "";
}
