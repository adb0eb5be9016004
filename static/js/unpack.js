// Reads the data files that src/render/pack.rs writes.

/* eslint-disable no-control-regex */

const FIRST_NUMBER = " ".charCodeAt(0);

/**
 * A new piece stands between two marks, and a repeat is one character, its number. A file that was
 * not packed starts with no mark, and is given as it is.
 * @param {string} file
 */
export function unpack(file) {
  if (!file.startsWith("\x01")) return file;
  /** @type {string[]} */
  const pieces = [];
  return file.replace(/\x01([^\x02]*)\x02|[^]/g, (number, /** @type {string | undefined} */ piece) => {
    if (piece === undefined) return pieces[number.charCodeAt(0) - FIRST_NUMBER];
    pieces.push(piece);
    return piece;
  });
}
