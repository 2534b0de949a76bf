/** What stands in for a secret. It is valid inside any string literal. */
export const REDACTED = "[REDACTED]";

const REFERENCE =
  /\$\{|\$\(|\{\{|\{%|<%|#\{|%\(\w+\)|\{[\w.[\]]*\}|^\$[A-Za-z_:]+$|^\$[A-Z_\d]+$|^\$[a-z]+_\w+$/;
const STAND_IN = /^(?:%[sdvqr]|%\w+%|<.*>|\[.*\]|@\w+@|__\w+__|[*xX.#_•-]+|[A-Z]+(?:_[A-Z\d]+)+)$/;
/** A version, a bit mask, or the name of a setting such as `db.admin.password`. */
const TECHNICAL =
  /^(?:npm:|workspace:)?[\^~>=v]{0,2}\d+\.\d+\.\d+|^0x[\da-fA-F]{1,8}$|^(?:[a-z]+\.){1,8}(?:password|secret|token|key)$/;
const FILE_PATH = /^(?:~|\.{1,2})\/|^\/[a-z]+\/[\w./-]*$|^[a-z][a-z+]*:\/\//;
const FILLER_WORD =
  /^(?:pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|api|key|apikey|access|o?auth|client|user(?:name)?|db|your|my|the|a|new|old|current|confirm|here|goes|example|sample|test|dummy|fake|placeholder|changeme|change|me|todo|foo|bar|baz|none|null|nil|undefined|true|false|yes|no|on|off|required|optional|inherit|read|write|string|str|text|number|object|function|boolean|value|hidden|redacted)$/;

function toWords(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[ _.-]+/)
    .filter(Boolean);
}

/** Whether a value only points at a secret or stands for one: `${DB_PASS}`, `<token>`, `your-api-key`. */
export function isPlaceholder(value: string, name = ""): boolean {
  if (value.includes(REDACTED)) return true;
  if ([REFERENCE, STAND_IN, TECHNICAL, FILE_PATH].some((pattern) => pattern.test(value))) return true;
  if (value.length > 64) return false;
  // A constant that spells its own name, or a field such as `password2`.
  const nameWords = toWords(name);
  return toWords(value.replace(/(?<=[a-z])\d$/, "")).every(
    (word) => FILLER_WORD.test(word) || nameWords.includes(word),
  );
}

/** A value as what precedes its literal, the literal, and the rest. Of `${NAME:-default}`, only the default is one. */
export function splitLiteral(value: string): [before: string, literal: string, after: string] {
  const at = value.lastIndexOf("${");
  const [, literal, end = ""] = /^\$\{\w+(?::?-|:=)([^}]+)(\}+)$/.exec(value.slice(Math.max(at, 0))) ?? [];
  return literal ? [value.slice(0, -literal.length - end.length), literal, end] : ["", value, ""];
}

/** Whether a value mixes letters and digits, as names and prose seldom do. */
export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[A-Za-z]/.test(value);
}

/** Whether a value looks machine-made: long, unspaced, and switching often between kinds of character. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || /[^!-~]/.test(value)) return false;
  const switches = value.match(/\d[A-Za-z]|[A-Za-z](?=\d)|[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0;
  return switches >= 3 && switches * 10 >= value.length;
}
