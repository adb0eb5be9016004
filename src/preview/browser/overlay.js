// Shows the preview's error over the page, and its warnings folded in a corner.

/**
 * @typedef {object} Diagnostic
 * @property {string | null} file
 * @property {number | null} line
 * @property {string} code
 * @property {string} message
 * @property {string} remedy
 */

/** @typedef {{ error: Diagnostic | null, warnings: Diagnostic[] }} Problems */

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function element(name, attributes, ...children) {
  const node = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  node.append(...children);
  return node;
}

/** @param {Diagnostic} diagnostic */
function describe({ file, line, code, message, remedy }) {
  const place = [file, line].filter((part) => part !== null).join(":");
  return element(
    "div",
    { class: "changebook-problem" },
    element("code", {}, `${place} [${code}]`.trim()),
    element("pre", {}, message),
    element("p", {}, remedy),
  );
}

/** @param {Diagnostic} error */
function errorPanel(error) {
  const title = element("summary", {}, "The site does not build");
  return element("div", { role: "alert" }, element("details", { id: "changebook-error", open: "" }, title, describe(error)));
}

/** @param {Diagnostic[]} warnings */
function warningsPanel(warnings) {
  const title = element("summary", {}, warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  return element("details", { id: "changebook-warnings" }, title, ...warnings.map(describe));
}

/** @param {Problems} problems */
export function showProblems({ error, warnings }) {
  document.getElementById("changebook-overlay")?.remove();
  if (!error && warnings.length === 0) return;

  const href = new URL("overlay.css", import.meta.url).href;
  const stylesheet = element("link", { rel: "stylesheet", href, "data-changebook": "" });
  const panel = error ? errorPanel(error) : warningsPanel(warnings);
  const overlay = element("aside", { id: "changebook-overlay", "aria-label": "Preview", hidden: "" }, stylesheet, panel);
  stylesheet.onload = stylesheet.onerror = () => (overlay.hidden = false);
  document.body.append(overlay);
}
