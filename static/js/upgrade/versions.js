// Finds the release that a URL names, or those nearest to it, by the rules of src/history/typed.rs.

/** @import { Say } from "../words.js" */
/** @import { Release } from "./data.js" */

/** After the numbers, any other word marks a vendor's build of the release: `1.25.4-eks-1`. */
const PRERELEASE_WORDS = "a alpha b beta c rc cr m pre preview dev next canary nightly snapshot".split(" ");
/** @type {Record<string, string | undefined>} */
const SHORT_WORDS = { a: "alpha", b: "beta", c: "rc" };

/**
 * A version's numbers, and what follows them. It may start with `v`.
 * @param {string} version
 */
function read(version) {
  const [, numbers = "", rest = ""] = version.toLowerCase().match(/^v?(\d+(?:\.\d+)*)?([^+]*)/) ?? [];
  return { numbers: numbers.split(".").filter(Boolean).map(Number), rest, word: rest.match(/^[-._]*([a-z]*)/)?.[1] ?? "" };
}

/**
 * What follows the numbers, as text that sorts like the parts of src/version.rs: `dev`, the end,
 * numbers, words, a final, `post`.
 * @param {string} rest
 */
function suffixKey(rest) {
  if (rest.length <= 1) return rest ? `5 2${rest}` : "4";
  /** @param {string} part */
  const key = (part) => {
    if (part === "dev" || part === "post") return part === "dev" ? "0" : "5";
    return /\d/.test(part) ? `2${part.padStart(20, "0")}` : `3${SHORT_WORDS[part] ?? part}`;
  };
  return [...(rest.match(/\d+|[a-z]+/g) ?? []).map(key), "1"].join(" ");
}

/**
 * Positive if `a` is the higher, and 0 for two spellings of one version: `1.2` and `1.2.0`.
 * @param {string} a
 * @param {string} b
 */
function compare(a, b) {
  const [ours, theirs] = [read(a), read(b)];
  for (let at = 0; at < Math.max(ours.numbers.length, theirs.numbers.length); at++) {
    const difference = (ours.numbers[at] ?? 0) - (theirs.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  const [ourKey, theirKey] = [suffixKey(ours.rest), suffixKey(theirs.rest)];
  return Number(ourKey > theirKey) - Number(ourKey < theirKey);
}

/**
 * The place of the release that `wanted` names, with or without `v` and trailing zeros, or -1.
 * @param {Release[]} releases
 * @param {string} wanted
 */
function findRelease(releases, wanted) {
  const bare = wanted.toLowerCase().replace(/^v/, "");
  const exact = releases.findIndex(({ name }) => name.toLowerCase() === bare);
  return exact >= 0 || !isVersion(wanted) ? exact : releases.findIndex(({ name }) => compare(name, wanted) === 0);
}

/** @param {string} text */
function isVersion(text) {
  return /^v?\d([-\w.+!]*[a-z\d])?$/i.test(text) && !/^v?[\d.]+\.x/i.test(text);
}

/**
 * What stands before the version in a tag, and the version, in lower case and with dots.
 * @param {string} written
 */
function splitTag(written) {
  const tag = written.trim().replace(/^refs\/tags\//, "");
  // The digits in a name such as `base64` are followed by no dot.
  const at = Math.max(tag.search(/\d+([._]|$)/), 0);
  const version = tag.slice(at).toLowerCase();
  const prefix = tag.slice(0, at).replace(/(^|[-/@_ ]+)v?$/i, "");
  return { prefix, version: version.includes(".") ? version : version.replaceAll("_", ".") };
}

/**
 * The package that a tag such as `core-v1.2.0` or `@scope/core@1.2.0` names.
 * @param {HTMLOptionElement[]} packages
 * @param {string} tag
 */
export function packageOfTag(packages, tag) {
  const { prefix } = splitTag(tag);
  if (!prefix) return undefined;
  const whole = packages.find(({ text, value }) => text === prefix || value === prefix);
  return whole ?? packages.find(({ text }) => text.split("/").at(-1) === prefix.split("/").at(-1));
}

/**
 * The place of the release that `asked` stands for, or -1. A start that the changelog lacks is taken
 * for the nearest release below.
 * @param {Release[]} releases
 * @param {string} asked
 * @param {"from" | "to"} end
 */
export function takeRelease(releases, asked, end) {
  const { version } = splitTag(asked);
  const found = [asked, version].map((one) => findRelease(releases, one)).find((place) => place >= 0);
  if (found !== undefined) return found;
  const shipped = releases.filter(({ draft, duplicate, series }) => !draft && !duplicate && series);
  /** @param {Release[]} some */
  const last = (some) => some.find(({ stable }) => stable) ?? some[0];
  let taken;
  if (version === "latest") {
    taken = last(shipped);
  } else if (/^[\d.]+(\.[x*])+$/.test(version)) {
    const wanted = read(version).numbers;
    const line = shipped.filter(({ name }) => wanted.every((number, at) => number === (read(name).numbers[at] ?? 0)));
    taken = end === "to" ? last(line) : (line.findLast(({ prerelease }) => !prerelease) ?? line.at(-1));
  } else if (end === "from" && isVersion(version)) {
    const { numbers, word } = read(version);
    const isUsed = shipped.some(({ name, prerelease }) => prerelease && read(name).word === word);
    const isVendors = compare(version, numbers.join(".")) < 0 && !PRERELEASE_WORDS.includes(word) && !isUsed;
    taken = shipped.find(({ name }) => compare(name, isVendors ? numbers.join(".") : version) <= 0);
  }
  return taken ? releases.indexOf(taken) : -1;
}

/**
 * Whether `asked` is a version older than every release, as after a changelog was cut short.
 * @param {Release[]} releases
 * @param {string} asked
 */
export function precedesAll(releases, asked) {
  const version = splitTag(asked).version.replace(/(\.[x*])+$/, "");
  const first = releases.findLast(({ draft, duplicate, series }) => !draft && !duplicate && series);
  return first !== undefined && isVersion(version) && compare(version, first.name) < 0;
}

/**
 * The sentence that says what a version was taken for, unless it is the release's own.
 * @param {string} asked
 * @param {Release} release
 * @param {Say} say
 */
export function takenFor(asked, { name, label }, say) {
  const isOwn = asked.toLowerCase().replace(/^v/, "") === name.toLowerCase();
  return isOwn ? undefined : say("upgrade_taken_for", { asked, release: label });
}

/**
 * The stable releases on either side of a version, oldest first; the newest, if it is no version.
 * @param {Release[]} releases
 * @param {string} wanted
 */
export function nearestReleases(releases, wanted) {
  const listed = releases.filter(({ duplicate }) => !duplicate);
  const offered = listed.some(({ stable }) => stable) ? listed.filter(({ stable }) => stable) : listed;
  const above = offered.filter(({ name }) => isVersion(wanted) && compare(name, wanted) > 0).length;
  const first = Math.max(above - 2, 0);
  return offered.slice(first, first + 4).reverse();
}
