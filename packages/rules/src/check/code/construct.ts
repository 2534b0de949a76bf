import type { SyntaxNode } from "@firstread/syntax/internal";
import { isComment, isImport } from "./nodes.js";

/** A place where a construct occurs. It is not `isSure` where the name may mean something else. */
export interface Hit {
  node: SyntaxNode;
  isSure: boolean;
}

/** Something that code can contain. */
export interface Construct {
  /** A cheap test that spares parsing a file whose changed lines cannot hold it. */
  hint: RegExp;
  find(nodes: SyntaxNode[]): Hit[];
  /** How it looks in a page or a template, as a global pattern. */
  inMarkup?: RegExp;
  /** The languages that have it; all by default. */
  families?: string[];
  /** What code that keeps to a ban on it has in its place. */
  alternative?: Construct;
  /** What code has that does not keep to a demand for it. */
  rival?: Construct;
  /** Whether the two do the very same job, so that asking for one bans the other. */
  excludesRival?: boolean;
  /** Files that may have it whatever the rule says. */
  spares?: RegExp;
  /** By custom, a ban on it does not cover tests. */
  sparesTests?: boolean;
}

/** A text as the source of a pattern that matches it. */
export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** The nodes that pass a test. */
export function nodesWhere(
  hint: RegExp,
  test: (node: SyntaxNode) => boolean,
  more: Partial<Construct> = {},
): Construct {
  return { hint, find: (nodes) => nodes.filter(test).map((node) => ({ node, isSure: true })), ...more };
}

/** The nodes of some types, which are parted by spaces. */
export function ofType(hint: RegExp, types: string, more?: Partial<Construct>): Construct {
  const names = types.split(" ");
  return nodesWhere(hint, ({ type }) => names.includes(type), more);
}

/** The imports that pass a test. */
export function importsWhere(test: (node: SyntaxNode) => boolean, more?: Partial<Construct>): Construct {
  return nodesWhere(/import|require|use|using|include|from|"/, (node) => isImport(node) && test(node), more);
}

/** Comments that start with a directive or a marker. */
export function commentStarting(word: string): Construct {
  const start = new RegExp(`(?:^\\W*|[#/] ?)${escaped(word).replace(/ +/g, " ?")}(?![a-z])`);
  return nodesWhere(
    new RegExp(escaped(word.slice(0, 4))),
    (node) => isComment(node) && start.test(node.text),
  );
}

/** The modules that an import names. */
export function modulesOf({ type, text }: SyntaxNode): string[] {
  const quoted = /["'<]([^"'>\n]+)["'>][^"']*$/.exec(text)?.[1];
  if (quoted) return [quoted.replace(/^node:/, "")];
  const [, from, names = ""] = /^from\s+(\S+)\s+import\s+([\s\S]*)/.exec(text) ?? [];
  const listed = (list: string): string[] => list.split(",").map((name) => /[\w.:\\]+/.exec(name)?.[0] ?? "");
  if (from) return [from, ...listed(names).map((name) => `${from}.${name}`)];
  const body = text.replace(/^(?:pub\S* )?(?:import|use|using)(?: static)?\s+/, "");
  return type === "import_statement" ? listed(body) : listed(body).slice(0, 1);
}

/** Imports of a module or of anything in it. With `isPart`, the name may be any part of the module's path. */
export function importOf(name: string, isPart = false): Construct {
  const bare = name.replace(/^node:|\/\**$/g, "");
  const module = new RegExp(`${isPart ? "(?:^|[./:])" : "^"}${escaped(bare)}(?:$|[./:\\\\])`);
  return importsWhere((node) => modulesOf(node).some((each) => module.test(each)));
}

/** Whatever any of the constructs finds. */
export function anyOf(...constructs: (Construct | undefined)[]): Construct {
  const parts = constructs.filter((each) => each !== undefined);
  return {
    hint: new RegExp(parts.map(({ hint }) => hint.source).join("|")),
    find: (nodes) => parts.flatMap((part) => part.find(nodes)),
  };
}
