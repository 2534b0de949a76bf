import type { FileFacts, Import, Key, KeySpace, Reference, SymbolKind } from "@firstread/contracts";
import { lineAt, lineStartsOf } from "./source-text.js";

/** Bounds what a file of data adds to the index. */
const MAX_KEYS = 20_000;
const MAX_NAME_LENGTH = 200;

/** Adds what patterns find in a text to its facts, for whatever no grammar reads. Places are offsets. */
export class TextFacts {
  readonly text: string;
  readonly facts: FileFacts;
  readonly #keys: Key[] = [];
  readonly #seen = new Set<string>();
  #lineStarts: number[] | undefined;

  constructor(text: string, facts: FileFacts) {
    this.text = text;
    this.facts = facts;
  }

  lineOf(index: number): number {
    this.#lineStarts ??= lineStartsOf(this.text);
    return lineAt(this.#lineStarts, index);
  }

  /** The offset at which the line around an offset starts. */
  lineStartOf(index: number): number {
    const line = this.lineOf(index);
    return this.#lineStarts?.[line - 1] ?? 0;
  }

  define(name: string, kind: SymbolKind, start: number, end: number, container?: string): void {
    const range = { startLine: this.lineOf(start), endLine: this.lineOf(Math.max(start, end - 1)) };
    this.facts.symbols.push({ name, kind, ...range, exported: true, ...(container && { container }) });
  }

  refer(name: string, kind: Reference["kind"], index: number, qualifier?: string): void {
    this.facts.references.push({ name, kind, line: this.lineOf(index), ...(qualifier && { qualifier }) });
  }

  addImport(specifier: string, index: number, kind: Import["kind"] = "import"): void {
    this.facts.imports.push({ specifier, names: [], kind, line: this.lineOf(index) });
  }

  declareKey(space: KeySpace, name: string, index: number): void {
    this.#addKey(space, name, index, true);
  }

  useKey(space: KeySpace, name: string, index: number): void {
    this.#addKey(space, name, index, false);
  }

  /** Whether something has already said what the string at a place names. */
  hasKey(name: string, index: number): boolean {
    return this.#seen.has(`${this.lineOf(index)} ${name}`);
  }

  #addKey(space: KeySpace, name: string, index: number, declares: boolean): void {
    if (!name || name.length > MAX_NAME_LENGTH || this.#keys.length >= MAX_KEYS) return;
    const line = this.lineOf(index);
    // Markup repeats its classes and helpers on line after line.
    const isRepeated = !declares && (space === "style" || space === "helper");
    const id = `${isRepeated ? 0 : line} ${space} ${declares} ${name}`;
    if (this.#seen.has(id)) return;
    this.#seen.add(id).add(`${line} ${name.replace(/^[A-Z]+ /, "")}`);
    this.#keys.push({ space, name, line, declares });
  }

  /** The facts, in source order. */
  finish(): FileFacts {
    const { facts } = this;
    // Nothing was added unless a line was looked up.
    if (!this.#lineStarts) return facts;
    const byLine = (a: { line: number }, b: { line: number }): number => a.line - b.line;
    facts.symbols.sort((a, b) => a.startLine - b.startLine);
    facts.references.sort(byLine);
    facts.imports.sort(byLine);
    if (this.#keys.length > 0) facts.keys = this.#keys.sort(byLine);
    return facts;
  }
}

/** The offset after the bracket that closes the one at `open`; the text's end if none does. */
export function endOfBrackets(text: string, open: number, limit = text.length): number {
  const opening = text[open];
  const closing = opening === "(" ? ")" : "}";
  const end = Math.min(limit, text.length);
  for (let at = open, depth = 0; at < end; at++) {
    if (text[at] === opening) depth++;
    else if (text[at] === closing && --depth === 0) return at + 1;
  }
  return end;
}

/** `order_item` and `order-item` as `OrderItem`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[_-]+)(\w)/g, (_, letter: string) => letter.toUpperCase());
}
