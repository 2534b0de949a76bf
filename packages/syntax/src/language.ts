import type { Node } from "web-tree-sitter";
import type { Collector } from "./collector.js";
import type { TextFacts } from "./text-facts.js";

/** What to record for each type of node. Rules run in source order, outer nodes first. */
export type Rules = Record<string, (node: Node, file: Collector) => void>;

/** Everything that is particular to one language. */
export interface LanguageSupport {
  /** The NAME in `tree-sitter-NAME.wasm`. A language without one has only `readText`. */
  grammar?: string;
  /** Adds what no grammar reads, from the text as it was written. */
  readText?: (out: TextFacts) => void;
  /** Whether the grammar is given pieces of a file, whose errors are not the file's. */
  isFragment?: boolean;
  rules: Rules;
  /** What stands between a qualifier and a name, longest first. */
  separators: string[];
  /** Rewrites the text for the parser. Line numbers must not change. */
  prepare?: (text: string) => string;
  /** Whether sound files often have small errors, as macros cause, that are not worth searching for. */
  hasRoutineErrors?: boolean;
  /** Languages that suit some texts better. The first match is used. */
  dialects?: { language: LanguageSupport; matches: (text: string) => boolean }[];
}

/** A language that is read by patterns alone. */
export function withoutGrammar(readText: (out: TextFacts) => void): LanguageSupport {
  return { rules: {}, separators: [], readText };
}

/** Gives several node types, separated by spaces, the same rule. */
export function each(types: string, rule: Rules[string]): Rules {
  return Object.fromEntries(types.split(" ").map((type) => [type, rule]));
}

/** The child in a field of the grammar. */
export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The named children, without comments. */
export function children(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.type.endsWith("comment")) ?? [];
}

/** The first named child of a type. */
export function childOfType(node: Node | null | undefined, type: string): Node | undefined {
  return node?.namedChildren.find((child) => child.type === type);
}

/** The content of a string literal, as written. */
export function unquote(literal: string): string {
  return /^(["'`]).*\1$/s.test(literal) ? literal.slice(1, -1) : literal;
}

/** Whether a definition lacks the `private` modifier, which must stand before `name`. */
export function notPrivate(node: Node, name: Node | undefined, file: Collector): { exported: boolean } {
  return { exported: !/(^|\s)private\s/.test(file.headOf(node, name).replace(/"[^"\n]*"|\/\/.*/g, "")) };
}
