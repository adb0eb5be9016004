// Copies a note's permalink, and says so.

import { element } from "./dom.js";

const SHOWN_MS = 2000;

const toast = element("p", { className: "toast", role: "status" });
let timer = 0;

/** @param {string} confirmation */
export function copyPermalinks(confirmation) {
  document.addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a.permalink.icon");
    const wantsTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!(link instanceof HTMLAnchorElement) || wantsTab) return;
    event.preventDefault();
    document.body.append(toast);
    try {
      await navigator.clipboard.writeText(link.href);
    } catch {
      // With no clipboard, as over plain HTTP, the address bar is the place to copy it from.
      return location.assign(link.href);
    }
    if (link.pathname === location.pathname) history.replaceState(history.state, "", link.hash);
    toast.textContent = confirmation;
    clearTimeout(timer);
    timer = setTimeout(() => toast.replaceChildren(), SHOWN_MS);
  });
}
