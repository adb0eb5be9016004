// Reads the lists of numbers that src/search/numbers.rs writes.

/** @param {string} text */
export function readNumbers(text) {
  const numbers = new Uint32Array(text.length);
  let count = 0;
  let shift = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    numbers[count] |= (digit & 31) << shift;
    if (digit < 32) {
      count++;
      shift = 0;
    } else {
      shift += 5;
    }
  }
  return numbers.subarray(0, count);
}
