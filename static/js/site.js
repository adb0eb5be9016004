// Small comforts for every page. Each page is complete without them.

/** Marks the outline's entry for the section being read. */
function followOutline() {
  const links = [...document.querySelectorAll(".outline a")];
  const targets = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  const mark = () => {
    const current = targets.findLastIndex((target) => target?.offsetParent && target.getBoundingClientRect().top < 140);
    links.forEach((link, at) => link.classList.toggle("current", at === current));
  };
  if (links.length > 0) addEventListener("scroll", mark, { passive: true });
}

/** Narrows a list of names to those that hold what is typed above it. */
function filterNames() {
  const input = document.querySelector("input.filter");
  if (!(input instanceof HTMLInputElement)) return;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    for (const row of document.querySelectorAll(".filtered > *")) {
      row.toggleAttribute("hidden", !row.querySelector("a")?.textContent?.toLowerCase().includes(wanted));
    }
  });
}

/** A link to a folded part opens it. */
function unfoldTarget() {
  document.querySelector(":target")?.closest("details")?.setAttribute("open", "");
}

followOutline();
filterNames();
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
