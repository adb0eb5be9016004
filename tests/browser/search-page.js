// Drives the search page, for its tests and its benchmark.

/** Waits until the page shows what its URL asks for. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector(".search .notes").ariaBusy === "false");
}

export async function openSearch(page, server, parameters = {}) {
  await page.goto(`${server.url}search/?${new URLSearchParams(parameters)}`);
  await settled(page);
}

/** The results on show, once there are some to show. */
export async function shownResults(page) {
  await settled(page);
  return page.$$eval(".search .notes > li", (items) =>
    items.map((item) => ({
      url: item.querySelector("a.permalink").getAttribute("href"),
      text: item.textContent,
      marks: Array.from(item.querySelectorAll("mark"), (mark) => mark.textContent),
      isNote: item.classList.contains("note"),
    })),
  );
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}
