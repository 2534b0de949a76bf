import type { CodeSymbol, FileFacts, FileRole } from "@firstread/contracts";
import { type Layers, layersOf, lineFinder } from "@firstread/rules/internal/tasks";
import { type Declaration, declarationsIn } from "./declarations.js";

/** Where a name stands. */
export interface Mention {
  source: Source;
  line: number;
  /** The line's code on either side of the name. */
  before: string;
  after: string;
  isQuoted: boolean;
}

const CONTEXT = 200;
const MAX_MENTIONS = 200;
const MIGRATION = /(?:^|\/)(?:migrations?|migrate|versions|alembic)\//;

/** Whether a file tells the history of a schema, in which old names rightly stay. */
export const isMigration = (path: string): boolean => MIGRATION.test(path);

/** Whether a file is a page with code in it. */
export const isTemplate = (path: string): boolean =>
  /\.(?:html?|erb|heex|twig|jinja2?|j2|hbs|haml|slim|vue|svelte|jbuilder)$|\.blade\.php$/.test(path);

/** One text of one file, analysed only as far as is asked. */
export class Source {
  readonly path: string;
  readonly role: FileRole;
  readonly language: string;
  readonly text: string;
  readonly facts: FileFacts | undefined;
  #layers: Layers | undefined;
  #lines: string[] | undefined;
  #lineAt: ((offset: number) => number) | undefined;
  #offsets: number[] | undefined;
  #declarations: Declaration[] | undefined;

  constructor(
    { path, role, language }: Pick<Source, "path" | "role" | "language">,
    text: string,
    facts: FileFacts | undefined,
  ) {
    this.path = path;
    this.role = role;
    this.language = language;
    this.text = text;
    this.facts = facts;
  }

  /** The text without comments. */
  get code(): string {
    this.#layers ??= layersOf(this.text, this.path);
    return this.#layers.code;
  }

  /** The same without what is between quotes. */
  get bare(): string {
    this.#layers ??= layersOf(this.text, this.path);
    return this.#layers.bare;
  }

  /** The lines of {@link code}. */
  get lines(): string[] {
    this.#lines ??= this.code.split("\n");
    return this.#lines;
  }

  get declarations(): Declaration[] {
    this.#declarations ??= declarationsIn(this);
    return this.#declarations;
  }

  /** Whether people wrote it, and programs read it. */
  get isLive(): boolean {
    return !/^(?:docs|generated|vendored|sensitive)$/.test(this.role) && !isMigration(this.path);
  }

  lineAt(offset: number): number {
    this.#lineAt ??= lineFinder(this.text);
    return this.#lineAt(offset);
  }

  /** The offset at which a line starts. */
  offsetOf(line: number): number {
    this.#offsets ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return this.#offsets[line - 1] ?? this.text.length;
  }

  /** The innermost definition around a line. */
  symbolAt(line: number): CodeSymbol | undefined {
    return this.facts?.symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }

  /** Where a global pattern matches, outside comments. */
  find(pattern: RegExp): Mention[] {
    const mentions: Mention[] = [];
    if (this.text.search(pattern) < 0) return mentions;
    const { code, bare } = this;
    for (const { 0: name, index } of code.matchAll(pattern)) {
      const before = code.slice(Math.max(0, index - CONTEXT), index);
      const [after = ""] = code.slice(index + name.length, index + name.length + CONTEXT).split("\n", 1);
      const isQuoted = bare[index] !== code[index];
      const mention = {
        source: this,
        line: this.lineAt(index),
        before: before.slice(before.lastIndexOf("\n") + 1),
        after,
        isQuoted,
      };
      if (mentions.push(mention) >= MAX_MENTIONS) break;
    }
    return mentions;
  }
}
