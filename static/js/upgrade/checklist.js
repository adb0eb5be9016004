// The action items as a Markdown checklist for a ticket, and the button that copies it.

import { element } from "../dom.js";

/** @import { Say } from "../words.js" */
/** @import { Note, Notice, Release } from "./data.js" */
/** @import { Part } from "./parts.js" */

/**
 * The remarks say what the versions were taken for and what a filter left out.
 * @typedef {{ title: string, url: string, remarks: string[], releases: Release[], say: Say }} Context
 */

/**
 * Plain text as one line of Markdown that shows it.
 * @param {string} text
 */
function asText(text) {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&$]/g, "\\$&");
}

/**
 * The links of a notice, which its plain text lacks.
 * @param {string} html
 */
function linksIn(html) {
  const { content } = element("template", { innerHTML: html });
  const links = [...content.querySelectorAll("a[href]:not(.name)")];
  return [...new Set(links.map((link) => `<${element("a", { href: link.getAttribute("href") ?? "" }).href}>`))];
}

/**
 * @param {Part[]} parts
 * @param {Context} context
 */
function checklist(parts, { title, url, remarks, releases, say }) {
  /** @type {(release: number, path?: string) => string} */
  const box = (release, path = "") => `- [ ] [${asText(releases[release].label)}](${new URL(path, location.href)})`;
  /** @param {Note} note */
  const ofNote = ({ release, action, text }) =>
    `${box(release, action?.url)}${action?.inferred ? ` (${asText(say("upgrade_inferred"))})` : ""}: ${asText(text)}`;
  /** @param {Notice} notice */
  const ofNotice = (notice) => {
    const words = asText([notice.title, notice.text].filter(Boolean).join(": "));
    return [`${box(notice.place, notice.url)}:`, words, ...linksIn(notice.html)].join(" ");
  };
  const lists = parts.flatMap(({ title: heading, notices = [], notes = [] }) => [
    `## ${asText(heading)}`,
    [...notices.map(ofNotice), ...notes.map(ofNote)].join("\n"),
  ]);
  const top = [`# ${asText(title)}`, `<${url}>`, asText(remarks.join(" ").trim())].filter(Boolean);
  return `${[...top, ...lists].join("\n\n")}\n`;
}

/**
 * The button and what it has to say, or nothing if no note needs action.
 * @param {Part[]} parts
 * @param {Context} context
 */
export function copyButton(parts, context) {
  const { say } = context;
  const listed = parts.filter(({ isChecklist, notices }) => isChecklist || notices);
  const n = listed.filter(({ isChecklist }) => isChecklist).reduce((sum, { count }) => sum + count, 0);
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
