// The names in what a reader lists or pastes: a command line, a systemd unit, YAML.
// A paste can hold a token, and the names go in the URL. So a value counts only if it is a
// capitalised word or a feature gate. src/export/names.rs has the same rules.

const SECRET = /token|pass|secret|key|credential/i;
/** What wraps a command in a manifest or unit. The keys around it are then not the reader's names. */
const COMMAND_KEY = /^("?(command|args)"?:|ExecStart=|\[Service\])/;
const CAPITALISED = /^[A-Z][A-Za-z]*$/;
const BOOLEAN = /^(true|false)$/i;

/** @param {string} pasted */
export function namesIn(pasted) {
  const lines = pasted.replace(/\\\r?\n/g, " ").split(/\r?\n/).filter((line) => !/^\s*[#;]/.test(line));
  const items = lines.map((line) => {
    const isBulleted = line.trim().startsWith("- ");
    return { item: line.trim().replace(/^- \s*/, ""), isBulleted, isIndented: /^[ \t]/.test(line) };
  });
  const isWrapped = items.some(({ item, isBulleted }) => COMMAND_KEY.test(item) || (isBulleted && hasFlag(item)));
  const hasKeys = items.some(({ item }) => keyAndValue(item));

  const reader = new Reader();
  for (const { item, isBulleted, isIndented } of items) {
    const entry = keyAndValue(item);
    const isNested = hasKeys && (isBulleted || isIndented);
    if (!isBulleted && !isIndented) reader.startLine(isWrapped);
    if (entry && !hasFlag(item)) reader.entry(entry.key, entry.value, isWrapped);
    else if (isWrapped || isNested || (/["']/.test(item) && hasFlag(item))) reader.command(item);
    else reader.list(item);
  }
  return [...reader.names];
}

class Reader {
  /** @type {Set<string>} */
  names = new Set();
  /** Whether the values now being read are a secret's, or belong to the wrapping of a command. */
  #skipsValues = false;
  /** Whether a secret's value is still to come, perhaps on the next line. */
  #awaitsValue = false;

  /** @param {boolean} isWrapped */
  startLine(isWrapped) {
    this.#skipsValues = isWrapped || this.#awaitsValue;
  }

  /**
   * Names, settings and commands with commas between them.
   * @param {string} line
   */
  list(line) {
    let isInValue = false;
    for (const item of line.split(",")) {
      if (hasFlag(item) || this.#awaitsValue || (isInValue && !item.startsWith(" "))) {
        this.command(item);
        isInValue ||= /[= ]/.test(item.trim());
      } else if (item.includes("=")) {
        const [name, value] = splitOnce(item, "=");
        this.#setting(name);
        this.#value(value.trim());
        isInValue = true;
      } else {
        this.#name(item);
        isInValue = false;
      }
    }
  }

  /**
   * Of a command only the flags are names, and some values. The binary and its operands are not.
   * @param {string} text
   */
  command(text) {
    for (const word of words(text)) {
      const flag = flagIn(word);
      if (!flag) {
        this.#value(word);
        continue;
      }
      const [name, value] = splitOnce(flag, "=");
      this.#setting(name);
      this.#awaitsValue = this.#skipsValues && !value;
      if (value) this.#value(value);
    }
  }

  /**
   * YAML's `key: value`.
   * @param {string} key
   * @param {string} value
   * @param {boolean} isWrapped
   */
  entry(key, value, isWrapped) {
    const isGate = /^[A-Z]/.test(key) && BOOLEAN.test(value);
    if (isWrapped && !isGate) {
      this.#skipsValues = true;
      return;
    }
    if (["apiVersion", "kind", "metadata", "name", "spec"].includes(key)) this.#skipsValues = false;
    else this.#setting(key);
    for (const word of words(value)) this.#value(word);
  }

  /** @param {string} name */
  #setting(name) {
    this.#name(name);
    this.#skipsValues = SECRET.test(name);
  }

  /** @param {string} value */
  #value(value) {
    this.#awaitsValue = false;
    const [gate, state] = splitOnce(value, "=");
    if (BOOLEAN.test(state)) this.#name(gate);
    else if (CAPITALISED.test(value) && !BOOLEAN.test(value) && !this.#skipsValues) this.#name(value);
  }

  /** @param {string} written */
  #name(written) {
    const name = written.replace(/^[-\s:\\"'{}]+|[-\s:\\"'{}]+$/g, "");
    if ([...name].length > 1 && !looksRandom(name)) this.names.add(name);
  }
}

/**
 * @param {string} text
 * @param {string} separator
 */
function splitOnce(text, separator) {
  const [first, ...rest] = text.split(separator);
  return [first, rest.join(separator)];
}

/** @param {string} item */
function keyAndValue(item) {
  const [, key, value = ""] = item.match(/^([^ =,]*):(?: (.*)|$)/) ?? [];
  if (key === undefined) return undefined;
  return { key: key.replace(/^["']+|["']+$/g, ""), value: value.split(" #")[0].replace(/^[ "',]+|[ "',]+$/g, "") };
}

/** @param {string} text */
function words(text) {
  return text.split(" #")[0].split(/[\s"',[\]{}\\]/).filter(Boolean);
}

/** @param {string} text */
function hasFlag(text) {
  return words(text).some(flagIn);
}

/**
 * `--flag`, also in `ARGS=--flag`, and Go's `-some.flag`. MySQL's `-pword` is no flag.
 * @param {string} word
 */
function flagIn(word) {
  const flag = word.replace(/^(?!-).*?=(?=--)/, "");
  const isGo = /^-[a-z][-a-z._]*(=|$)/.test(flag) && (flag.length === 2 || /[-._=]/.test(flag.slice(1)));
  return /^--[A-Za-z]/.test(flag) || isGo ? flag : undefined;
}

/**
 * A long run of letters and several digits is a key or a hash, wherever it stands.
 * @param {string} name
 */
function looksRandom(name) {
  return name.split(/[^A-Za-z0-9]/).some((run) => run.length >= 16 && run.replace(/\D/g, "").length >= 3);
}
