import type { CodeSymbol, FileFacts, Import, Reference, SymbolKind } from "@firstread/contracts";
import type { Node } from "web-tree-sitter";
import {
  lineAt,
  lineStartsOf,
  qualifierBefore,
  skipSpaceBack,
  skipTypeArgumentsBack,
  wordEnd,
  wordStart,
} from "./source-text.js";

/** A region of the file that encloses other nodes. */
interface Scope {
  end: number;
  /** What directly encloses a node here; `block` is an anonymous function or another local region. */
  kind: SymbolKind | "file" | "block";
  /** The container of what is defined here. */
  path: string;
  suites: string[];
  /** Whether this is inside a function. */
  local: boolean;
  exported: boolean;
  /** The visibility that members get from here on, where a language has such sections. */
  membersHidden?: boolean;
  /** Whether the runner collects tests from here, where a language marks that. */
  holdsTests?: boolean;
}

/** How a definition differs from the usual. */
export interface DefineOptions {
  /** Whether it is declared visible. What a function or a hidden definition encloses never is. */
  exported?: boolean;
  /** The receiver or qualifying name, which follows the enclosing definitions in the container. */
  owner?: string | undefined;
}

const SPACE_AND_COMMENTS = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/){0,200}/y;
/** Keeps containers and suites bounded on pathologically nested input. */
const MAX_NAMED_DEPTH = 64;

/** Gathers one file's facts while a language's rules visit its nodes. */
export class Collector {
  readonly text: string;
  readonly facts: FileFacts = {
    symbols: [],
    imports: [],
    references: [],
    testCases: [],
    hasSyntaxErrors: false,
  };
  /** Top-level names that are exported apart from their definitions. */
  readonly exportedNames = new Set<string>();
  /** The ids of nodes that an outer rule has dealt with. */
  readonly handled = new Set<number>();
  scope: Scope = { end: Infinity, kind: "file", path: "", suites: [], local: false, exported: true };

  private readonly outerScopes: Scope[] = [];
  private readonly separators: string[];
  private readonly lineStarts: number[];
  private readonly claimedNames = new Set<number>();
  private readonly references: { index: number; reference: Reference }[] = [];
  private readonly extendedStarts = new Map<number, number>();
  private readonly commentEnds = new Set<number>();
  /** The first line of each run of comments, by its last line. */
  private readonly commentRuns = new Map<number, number>();
  /** Members that are visible as soon as their container is. */
  private readonly publicMembers: CodeSymbol[] = [];
  private mutedUntil = 0;

  constructor(text: string, separators: string[]) {
    this.text = text;
    this.separators = separators;
    this.lineStarts = lineStartsOf(text);
  }

  /** Leaves the scopes that end before a node. */
  moveTo(node: Node): void {
    while (this.scope.end <= node.startIndex) this.scope = this.outerScopes.pop() ?? this.scope;
  }

  /** Opens a scope that lasts to the end of a node. */
  enter(node: Node, changes: Partial<Scope>): void {
    const { kind, path, suites, local, exported } = this.scope;
    this.outerScopes.push(this.scope);
    this.scope = { end: node.endIndex, kind, path, suites, local, exported, ...changes };
  }

  /** Opens an anonymous function. */
  enterBlock(node: Node): void {
    this.enter(node, { kind: "block", local: true, exported: false });
  }

  /** Makes the current scope a suite of tests. */
  nameSuite(name: string): void {
    if (this.scope.suites.length < MAX_NAMED_DEPTH) this.scope.suites = [...this.scope.suites, name];
  }

  textOf(node: Node | null | undefined): string {
    return node ? this.text.slice(node.startIndex, node.endIndex) : "";
  }

  /** The text from a definition's attributes up to one of its parts, which holds its modifiers. */
  headOf(node: Node, part: Node | undefined): string {
    return this.text.slice(this.startOf(node), (part ?? node).startIndex);
  }

  lineOf(index: number): number {
    return lineAt(this.lineStarts, index);
  }

  endLineOf(node: Node): number {
    return this.lineOf(Math.max(node.startIndex, skipSpaceBack(this.text, node.endIndex) - 1));
  }

  /** Where a definition starts, counting its attributes and wrappers. */
  startOf(node: Node): number {
    return this.extendedStarts.get(node.startIndex) ?? node.startIndex;
  }

  /** Makes a definition start where its wrapper (`export`, `template`, decorators) does. */
  wrap(wrapper: Node, inner: Node | null | undefined): void {
    if (inner) this.extendedStarts.set(inner.startIndex, this.startOf(wrapper));
  }

  /** Makes an attribute part of the definition that follows it. */
  attachToNext(node: Node): void {
    SPACE_AND_COMMENTS.lastIndex = node.endIndex;
    SPACE_AND_COMMENTS.test(this.text);
    this.extendedStarts.set(SPACE_AND_COMMENTS.lastIndex, this.startOf(node));
  }

  /** Notes a comment, which may document the next definition. */
  comment(node: Node): void {
    const end = skipSpaceBack(this.text, node.endIndex);
    this.commentEnds.add(end);
    const line = this.lineOf(node.startIndex);
    const followsCode = skipSpaceBack(this.text, node.startIndex) > (this.lineStarts[line - 1] ?? 0);
    if (followsCode || /^(#!|\/\/!)/.test(this.text.slice(node.startIndex, node.startIndex + 3))) return;
    const opensDoc = this.text.startsWith("/**", node.startIndex);
    const lastLine = this.lineOf(end - 1);
    this.commentRuns.set(lastLine, opensDoc ? line : (this.commentRuns.get(line - 1) ?? line));
    // Some styles leave a blank line under a doc block; at the top of a file that is a licence instead.
    if (opensDoc && line > 1 && this.text.startsWith("\n\n", end)) this.commentRuns.set(lastLine + 1, line);
  }

  /** Records a definition that spans `node`, and enters it. */
  define(
    node: Node,
    named: Node | string | undefined,
    kind: SymbolKind,
    options: DefineOptions = {},
  ): CodeSymbol | undefined {
    const name = typeof named === "string" ? named : this.textOf(named);
    if (!name) return undefined;
    if (typeof named === "object") this.claim(named);
    const outer = this.scope;
    const container = joinNames(outer.path, options.owner);
    const exported = outer.exported && !outer.local && (options.exported ?? true);
    const startLine = this.lineOf(this.startOf(node));
    const symbol: CodeSymbol = { name, kind, startLine, endLine: this.endLineOf(node), exported };
    if (container) symbol.container = container;
    if (container && !exported && !outer.local && options.exported) this.publicMembers.push(symbol);
    const docLine = this.commentRuns.get(startLine - 1);
    if (docLine && this.facts.symbols.at(-1)?.startLine !== startLine) symbol.docLine = docLine;
    this.facts.symbols.push(symbol);
    this.enter(node, {
      kind,
      exported,
      path: this.outerScopes.length < MAX_NAMED_DEPTH ? joinNames(container, name) : container,
      local: outer.local || kind === "function" || kind === "method",
    });
    return symbol;
  }

  /** Records a definition without entering it, for a statement that may define several names. */
  declare(...definition: Parameters<Collector["define"]>): void {
    if (this.define(...definition)) this.scope = this.outerScopes.pop() ?? this.scope;
  }

  addImport(node: Node, entry: Pick<Import, "specifier"> & Partial<Import>): void {
    if (!entry.specifier) return;
    this.facts.imports.push({ names: [], kind: "import", line: this.lineOf(node.startIndex), ...entry });
  }

  addTest(node: Node, name: string, suites = this.scope.suites): void {
    const startLine = this.lineOf(this.startOf(node));
    this.facts.testCases.push({ name, suites: [...suites], startLine, endLine: this.endLineOf(node) });
  }

  /** Keeps a name from being taken for a reference. */
  claim(name: Node | null | undefined): void {
    if (name) this.claimedNames.add(name.startIndex);
  }

  /** Records no references until the end of a node. */
  mute(node: Node): void {
    this.mutedUntil = Math.max(this.mutedUntil, node.endIndex);
  }

  /** Records a use of the name that a node ends with: `c` of `a.b.c<T>`. The first rule to see a name wins. */
  refer(node: Node | null | undefined, kind: Reference["kind"]): Reference | undefined {
    if (!node) return undefined;
    const end = skipTypeArgumentsBack(this.text, node.endIndex);
    const start = wordStart(this.text, end);
    return this.referAt(this.text[start - 1] === "#" ? start - 1 : start, end, kind);
  }

  /** Records an identifier as the use of a type or constant, if it is spelled like one. */
  referIfCapitalized(node: Node): void {
    const code = this.text.charCodeAt(node.startIndex);
    if (code < 65 || code > 90) return;
    this.referAt(node.startIndex, wordEnd(this.text, node.startIndex), "type");
  }

  /** Records a use of the name between two offsets. */
  referAt(start: number, end: number, kind: Reference["kind"]): Reference | undefined {
    if (start >= end || start < this.mutedUntil || this.claimedNames.has(start)) return undefined;
    this.claimedNames.add(start);
    const isTypeParameter = kind === "type" && end - start === 1;
    const qualifier = qualifierBefore(this.text, start, this.separators, this.commentEnds);
    if (isTypeParameter && !qualifier) return undefined;
    const reference: Reference = { name: this.text.slice(start, end), kind, line: this.lineOf(start) };
    if (qualifier) reference.qualifier = qualifier;
    this.references.push({ index: start, reference });
    return reference;
  }

  /** The facts, in source order. */
  finish(): FileFacts {
    const { facts, exportedNames } = this;
    facts.references = this.references.sort((a, b) => a.index - b.index).map((entry) => entry.reference);
    facts.symbols.sort((a, b) => a.startLine - b.startLine);
    facts.imports.sort((a, b) => a.line - b.line);
    for (const symbol of facts.symbols)
      if (!symbol.container && exportedNames.has(symbol.name)) symbol.exported = true;
    for (const member of this.publicMembers) member.exported = exportedNames.has(member.container ?? "");
    return facts;
  }
}

function joinNames(outer: string, inner: string | undefined): string {
  return outer && inner ? `${outer}.${inner}` : outer || inner || "";
}
