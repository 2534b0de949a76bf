import ignore, { type Ignore } from "ignore";
import { toFsPath } from "../text/fs-path.js";

const NOT_PLAIN = /[^\t -~]/;

/**
 * Git matches bytes, so `?` does not match `é`. Each byte outside printable ASCII becomes a
 * private-use character, which no regular expression takes for a space, a line end or a letter.
 */
function spellBytes(text: string | Buffer): string {
  if (typeof text === "string" && !NOT_PLAIN.test(text)) return text;
  const bytes = typeof text === "string" ? Buffer.from(toFsPath(text)) : text;
  return bytes
    .toString("latin1")
    .replace(/[^\t -~]/g, (byte) => String.fromCharCode(0xe000 + byte.charCodeAt(0)));
}

/** An accent can be stored within its letter or after it, and the two look alike. */
function spellComposed(text: string | Buffer): string {
  if (typeof text !== "string") return spellBytes(text);
  return NOT_PLAIN.test(text) ? spellBytes(text.normalize("NFC")) : text;
}

function trimUnescapedSpaces(pattern: string): string {
  return pattern.endsWith(" ") ? (/^(?:\\.|\\$|[^\\ ]| +(?=[^ ]))*/.exec(pattern)?.[0] ?? "") : pattern;
}

/** A regular expression for one piece of what the pattern matches; empty when no piece is sure. */
function clueOf(pattern: string): string {
  const plain = pattern.replace(/^!|\/$/g, "").replace(/\[\w+\]/g, "?");
  if (/[[\\]/.test(plain)) return "";
  const piece = plain
    .split(/[*/]/)
    .reduce((longest, next) => (next.length > longest.length ? next : longest));
  return piece
    .trim()
    .replace(/[$()+.^{|}\]]/g, "\\$&")
    .replaceAll("?", ".");
}

/** Patterns in gitignore syntax, asked about one path at a time and never about its parent folders. */
export class PatternList {
  readonly #files: Ignore;
  readonly #folders: Ignore;
  /** One test that spares most paths a test of each pattern. Undefined for an empty list. */
  readonly #mayMatch: RegExp | undefined;
  readonly #spell: typeof spellBytes;

  /** Git's own files are read with `exactBytes`. Any other pattern matches both forms of an accent. */
  constructor(lines: readonly (string | Buffer)[], { ignoreCase = false, exactBytes = false } = {}) {
    this.#spell = exactBytes ? spellBytes : spellComposed;
    const patterns = lines
      .map((line) => trimUnescapedSpaces(this.#spell(line)))
      .filter((pattern) => !/^(?:#|!?\/?$)|\/\/$/.test(pattern));
    this.#mayMatch =
      patterns.length > 0 ? new RegExp(patterns.map(clueOf).join("|"), ignoreCase ? "i" : "") : undefined;
    // `ignore` lets an excluded parent decide, but another list may have re-included that parent.
    // A closing `!*/` clears all parents, so folders are asked about as if they were files.
    const compile = (list: string[]) =>
      ignore({ ignoreCase, allowRelativePaths: true }).add([...list, "!*/"]);
    this.#files = compile(patterns.filter((pattern) => !pattern.endsWith("/")));
    this.#folders = compile(patterns.map((pattern) => pattern.replace(/\\? \/$/, "[ ]").replace(/\/$/, "")));
  }

  /** True when the last matching pattern selects the path, false when it is negated, else undefined. */
  decide(path: string, isFolder: boolean): boolean | undefined {
    if (!this.#mayMatch) return undefined;
    const spelled = this.#spell(path);
    if (!this.#mayMatch.test(spelled)) return undefined;
    const { ignored, unignored } = (isFolder ? this.#folders : this.#files).test(spelled);
    return ignored ? true : unignored ? false : undefined;
  }

  /** Whether the path or a folder above it is selected. As in git, nothing below such a folder can be negated. */
  covers(path: string, isFolder = false): boolean {
    const slash = path.lastIndexOf("/");
    return (slash > 0 && this.covers(path.slice(0, slash), true)) || this.decide(path, isFolder) === true;
  }
}
