// The theme's words, which a template hands over as data-words="{{ words_json(prefix=…) }}".

/** @typedef {(key: string, values?: Record<string, string | number>) => string} Say */

/**
 * Gives the function that says the words on an element. It fills in each {name}; of
 * "one|many", the value `n` picks the form.
 * @param {HTMLElement} element
 * @returns {Say}
 */
export function wordsOn(element) {
  /** @type {Record<string, string>} */
  const words = JSON.parse(element.dataset.words ?? "{}");
  return (key, values = {}) => {
    const [one, many = one] = (words[key] ?? key).split("|");
    return (values.n === 1 ? one : many).replace(/\{(\w+)\}/g, (whole, name) =>
      name in values ? values[name].toLocaleString("en") : whole,
    );
  };
}
