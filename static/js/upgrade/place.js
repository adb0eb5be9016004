// Keeps what the reader is looking at where it is on the screen while the page changes around it.

/** @param {Element} one */
function isInView(one) {
  const { top, bottom } = one.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && !one.parentElement?.closest("details:not([open])");
}

/**
 * Makes a change to the page. The reader's place is the control in use, or else the first note in
 * view that is still there afterwards, or else the part in view.
 * @param {HTMLElement} root
 * @param {() => void} change
 */
export function keepingPlace(root, change) {
  const selectors = ["form :focus", "form", "[data-change]", ".upgrade-part"];
  const inView = selectors.flatMap((selector) => [...root.querySelectorAll(selector)]).filter(isInView);
  const marks = inView.map((one) => {
    const part = one.closest(".upgrade-part")?.id;
    const note = one.matches("[data-change]") ? ` [data-change="${one.getAttribute("data-change")}"]` : "";
    return { find: () => (part ? root.querySelector(`#${part}${note}`) : one), top: one.getBoundingClientRect().top };
  });
  change();
  for (const { find, top } of marks) {
    const found = find();
    if (!found) continue;
    // With more notes in it, the part that was being read may have come back folded.
    if (found.matches("[data-change]")) found.closest("details")?.setAttribute("open", "");
    return scrollBy({ top: found.getBoundingClientRect().top - top, behavior: "instant" });
  }
}
