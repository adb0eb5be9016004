// The switch between light, dark and the system's colours. A plain script that blocks rendering,
// so that a page is never painted in the wrong ones. Colours follow through light-dark().

{
  const KEY = "changebook-scheme";
  const findSwitch = () => /** @type {HTMLSelectElement | null} */ (document.querySelector(".scheme select"));

  /** @param {string | null} chosen Anything but "light" and "dark" stands for the system's. */
  const show = (chosen) => {
    const scheme = chosen === "light" || chosen === "dark" ? chosen : "";
    document.documentElement.style.colorScheme = scheme;
    const select = findSwitch();
    if (!select) return;
    select.value = scheme;
    // A site's own stylesheet may have no place for the switch, or only one set of colours.
    select.hidden = !getComputedStyle(select).getPropertyValue("--switch");
  };

  // A browser may refuse storage. The choice then lasts for this page.
  const recall = () => {
    try {
      show(localStorage.getItem(KEY));
    } catch {
      show(document.documentElement.style.colorScheme);
    }
  };

  document.addEventListener("change", ({ target }) => {
    const select = findSwitch();
    if (!select || target !== select) return;
    show(select.value);
    try {
      localStorage.setItem(KEY, select.value);
    } catch {
      // As above.
    }
  });

  recall();
  document.addEventListener("readystatechange", recall);
  // The choice may have changed in another tab, or on the page that Back comes from.
  addEventListener("storage", recall);
  addEventListener("pageshow", recall);
}
