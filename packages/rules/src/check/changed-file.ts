import { createHash } from "node:crypto";
import type { FileRole } from "@firstread/contracts";
import { classifyPath, redactSecrets } from "@firstread/inventory";
import { grammarSource, listNodes, type SyntaxNode } from "@firstread/syntax/internal";
import { diffArrays } from "diff";
import { familyOf } from "../mentions.js";
import { Recent } from "../recent.js";
import { type Layers, layersOf } from "./lexical.js";
import type { Change } from "./work.js";

/** A line of a file. */
export interface Line {
  line: number;
  text: string;
}

/** The diff is quadratic in the number of edits. Past this, lines are compared as sets. */
const MAX_EDITS = 2000;
const MAX_PARSED_LENGTH = 400_000;
const PARSE_TIMEOUT_MS = 2000;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#(?![[!]|include|define|if)|--|<!--|$)/;

/** Lines that took the place of others. Either list may be empty. */
export interface Hunk<Item = Line> {
  added: Item[];
  removed: Item[];
}

/** A side of a change. */
export type Side = "before" | "after";

function changedLines(before: string[], after: string[]): Hunk<number>[] {
  const parts =
    before.length > 0 && after.length > 0 && diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) {
    const missing = (lines: string[], others: Set<string>) =>
      lines.flatMap((text, at) => (others.has(text) ? [] : at));
    return [{ added: missing(after, new Set(before)), removed: missing(before, new Set(after)) }];
  }
  const hunks: Hunk<number>[] = [];
  let hunk: Hunk<number> | undefined;
  let [old, now] = [0, 0];
  for (const part of parts) {
    if (!part.added && !part.removed) hunk = undefined;
    else if (!hunk) {
      hunk = { added: [], removed: [] };
      hunks.push(hunk);
    }
    for (let step = 0; hunk && step < part.count; step++) {
      if (part.added) hunk.added.push(now + step);
      else hunk.removed.push(old + step);
    }
    if (!part.added) old += part.count;
    if (!part.removed) now += part.count;
  }
  return hunks;
}

/** Helpers and fixtures lie among tests, but are not named like any. */
export function isNamedAsTest(path: string): boolean {
  return /(?:^|\/)test_[^/]*$|(?:[._-](?:test|spec)|Tests?)\.\w+$/.test(path);
}

/** A change, compared and parsed only as far as a check asks. */
export class ChangedFile {
  readonly path: string;
  readonly status: Change["status"];
  readonly role: FileRole;
  readonly language: string;
  readonly family: string | undefined;
  readonly before: string;
  readonly after: string;
  #lines: (Hunk & { hunks: Hunk[] }) | undefined;
  readonly #layers: Partial<Record<Side, Layers>> = {};
  readonly #trees = new Map<string, Promise<SyntaxNode[] | undefined>>();

  constructor({ path, status, before, after }: Change) {
    this.path = path;
    this.status = status;
    const { role, language } = classifyPath(path);
    const plain = (text = ""): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const isComparable = status !== "modified" || (before !== undefined && after !== undefined);
    this.before = isComparable ? plain(before) : "";
    this.after = isComparable ? plain(after) : "";
    this.role = /^\W+(?:code |auto-?|@)generated\b/im.test(this.after.slice(0, 500)) ? "generated" : role;
    this.language = language;
    this.family = familyOf(path);
  }

  /** The lines that are new. One that was only indented is not. */
  get added(): Line[] {
    return this.#compare().added;
  }

  /** The lines that are gone, numbered as they were. */
  get removed(): Line[] {
    return this.#compare().removed;
  }

  /** Whether its language has a parser. */
  get isParsed(): boolean {
    return grammarSource("", this.language) !== undefined;
  }

  get hunks(): Hunk[] {
    return this.#compare().hunks;
  }

  layers(side: Side): Layers {
    this.#layers[side] ??= layersOf(this[side], this.path);
    return this.#layers[side];
  }

  /** The new lines that are neither blank nor comments. */
  get addedCode(): Line[] {
    return this.added.filter(({ text }) => !COMMENT_LINE.test(text));
  }

  /** Undefined when there is no parser for the file, or it fails. */
  nodes(side: Side): Promise<SyntaxNode[] | undefined> {
    const text = this[side];
    const parse = async () =>
      text.length > MAX_PARSED_LENGTH
        ? undefined
        : listNodes(text, this.language, { timeoutMs: PARSE_TIMEOUT_MS }).catch(() => undefined);
    const tree = this.#trees.get(side) ?? parse();
    this.#trees.set(side, tree);
    return tree;
  }

  #compare(): Hunk & { hunks: Hunk[] } {
    if (this.#lines) return this.#lines;
    const split = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);
    // A saved baseline has no secrets, so both sides are compared without theirs.
    const keys = (text: string): string[] =>
      split(this.before && this.after ? redactSecrets(text, this.path) : text).map((line) => line.trim());
    const [before, after] = [split(this.before), split(this.after)];
    const pick = (lines: string[], positions: number[]): Line[] =>
      positions.map((at) => ({ line: at + 1, text: lines[at] ?? "" }));
    const hunks = changedLines(keys(this.before), keys(this.after)).map(({ added, removed }) => ({
      added: pick(after, added),
      removed: pick(before, removed),
    }));
    const all = (side: keyof Hunk): Line[] => hunks.flatMap((hunk) => hunk[side]);
    this.#lines = { hunks, added: all("added"), removed: all("removed") };
    return this.#lines;
  }
}

/** Few, since each may hold two syntax trees. */
const compared = new Recent<ChangedFile>(24);

/** A change, compared. A resident meets the same ones after every edit, and compares and parses each once. */
export function compare(change: Change): ChangedFile {
  const key = createHash("sha1").update(JSON.stringify(change)).digest("hex");
  return compared.get(key, () => new ChangedFile(change));
}
