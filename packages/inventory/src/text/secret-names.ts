import { isPlaceholder, looksRandom, mixesLettersAndDigits } from "./secret-values.js";

/** How surely a name announces a secret. The vaguer it is, the more the value must look like one. */
export type NameKind = "password" | "secret" | "token" | "vague" | "code";

const SUFFIX = /[_-]?(?:base|value|prod|production|live|dev|\d{1,2})$/i;
const PASSWORD = /pass(?:w(?:or)?d|phrase)$/i;
const SHORT_PASSWORD = /(?:^|[_.-])(?:pass|pwd|PASS|PWD)$|[a-z](?:Pass|Pwd)$/;
const SECRET =
  /secret$|(?:secret|api|access|private|signing|encryption|master|license|auth|app)[_.-]?key$|(?:api|auth|access|refresh|bot)[_.-]?token$/i;
const VAGUE = /(?:auth|authorization|credentials?|[a-z]_key)$/i;
const HARMLESS_KEY = /(?:public|cache|primary|foreign|sort|partition|storage|gpg)_key$/i;
const SMALL_WORD = /\b(?:pass\w*|secret|the|an?|is|be|to|of|or|in|for|not|must|your|with|de|least)\b/i;

/** Judges a name such as `DB_PASSWORD` or `clientSecret` by how it ends. `before` is the character before it. */
export function kindOfName(name: string, before: string): NameKind | undefined {
  const stem = name.replace(SUFFIX, "");
  if (PASSWORD.test(stem) || stem === "IDENTIFIED BY") return "password";
  if (SHORT_PASSWORD.test(stem)) return /^(?:DB|\w+_DB|SMTP|MYSQL)_/i.test(stem) ? "password" : "secret";
  if (SECRET.test(stem)) return "secret";
  if (/token$/i.test(stem)) return "token";
  // These as often name a pattern, a file or a column.
  if (/_pat$|^--key$/i.test(stem) || /^[?&]key$/i.test(before + stem)) return "code";
  return VAGUE.test(stem) && !HARMLESS_KEY.test(stem) ? "vague" : undefined;
}

/** A password can be almost anything, but a label or a message is not one. */
function isPassword(value: string): boolean {
  const isAscii = /^[ -~]+$/.test(value);
  if (!value.includes(" ")) return isAscii || /\d/.test(value);
  return isAscii && !SMALL_WORD.test(value) && (/^[a-z][a-z ]*$/.test(value) || /\d/.test(value));
}

/** Whether a literal given to this name should be treated as a secret. */
export function isSecretValue(name: string, kind: NameKind, value: string): boolean {
  if (value.length < 4 || isPlaceholder(value, name)) return false;
  if (kind === "password") return isPassword(value);
  if (/[^!-~]/.test(value)) return false;
  if (kind === "secret") return value.length >= (mixesLettersAndDigits(value) ? 6 : 12);
  if (kind === "code") return /^[\w-]+$/.test(value) && looksRandom(value);
  const isLongCode = /^[\w.+/=-]{16,}$/.test(value) && /[A-Za-z]/.test(value) && /(?:\d\D*){4}/.test(value);
  return looksRandom(value) || (kind === "token" && isLongCode);
}
