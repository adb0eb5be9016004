// Marks what a query matched. It only splits text nodes, so neither query nor text becomes HTML.

import { locate } from "./match.js";

/** @import { Phrase } from "./query.js" */

/** The length of an excerpt, and how much of that may come before its first match. */
const EXCERPT = { length: 260, lead: 70 };

/**
 * Replaces any earlier marks.
 * @param {Element} element
 * @param {Phrase[]} phrases
 */
export function highlight(element, phrases) {
  for (const mark of element.querySelectorAll("mark.hit")) mark.replaceWith(...mark.childNodes);
  if (phrases.length === 0) return;
  element.normalize();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const pieces = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node instanceof Text) {
      pieces.push({ node, offset: text.length });
      text += node.data;
    } else if (!["CODE", "EM", "STRONG"].includes(node.nodeName)) {
      text += " ";
    }
  }
  // From the end, so that splitting a node leaves the earlier offsets in it true.
  const spans = merge(locate(phrases, text).flat()).reverse();
  for (const { node, offset } of pieces) {
    for (const span of spans) {
      const start = Math.max(span.start - offset, 0);
      const end = Math.min(span.end - offset, node.length);
      if (start >= end) continue;
      const matched = node.splitText(start);
      matched.splitText(end - start);
      const mark = document.createElement("mark");
      mark.className = "hit";
      matched.replaceWith(mark);
      mark.append(matched);
    }
  }
}

/** @param {{start: number, end: number}[]} spans */
function merge(spans) {
  /** @type {typeof spans} */
  const merged = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

/**
 * The stretch of a long text in which most of the phrases occur.
 * @param {string} text
 * @param {Phrase[]} phrases
 */
export function excerpt(text, phrases) {
  const byPhrase = locate(phrases, text);
  const reach = EXCERPT.length - EXCERPT.lead;
  let best = { start: 0, count: 0 };
  for (const { start } of byPhrase.flat()) {
    const count = byPhrase.filter((spans) => spans.some((span) => span.start >= start && span.end <= start + reach)).length;
    if (count > best.count) best = { start, count };
    if (count === phrases.length) break;
  }
  const start = Math.max(best.start - EXCERPT.lead, 0);
  const end = start + EXCERPT.length;
  // Half a word at either end goes, and with it half a surrogate pair.
  let kept = text.slice(start, end);
  if (start > 0) kept = kept.replace(/^(\S{0,30}\s+|[\udc00-\udfff]|)/, "… ");
  if (end < text.length) kept = kept.replace(/(\s+\S{0,30}|[\ud800-\udbff]|)$/, " …");
  return kept;
}
