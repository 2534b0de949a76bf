// Whether a name has a meaning of a file's own at some place in it. In doubt, it has.
import type { CodeSymbol, Reference } from "@firstread/contracts";
import { escaped } from "./names.js";
import type { Source } from "./source.js";

/** A Go block that has ended, with the head that may have declared its variables. */
const CLOSED_BLOCK = /(?:^[ \t]*(?:for|if|switch)\b[^\n{]*|\bfunc\([^\n{]*)?\{[^{}]*\}/gm;

/** The outermost function around a line, or else the class or type. */
function scopeAt({ facts }: Source, line: number): CodeSymbol | undefined {
  const around = facts?.symbols.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return (
    around?.find(({ kind }) => kind === "function" || kind === "method") ??
    around?.find(({ kind }) => kind === "class" || kind === "type")
  );
}

/**
 * Whether a file may bind a name at its top level, or in the function around a line: it has it there anywhere but in
 * a call or beside a dot.
 */
export function mayBind(source: Source, name: string, line = 0): boolean {
  if (!source.text.includes(name)) return false;
  const word = escaped(name);
  const pattern = `(?<![\\w.<$/]|new |\\bimpl\\b.{0,80} )${word}(?![\\w(]|\\.\\w|::)|\\b(?:function\\*?|def|class|func|fn) +${word}\\b`;
  const scopes = [undefined, scopeAt(source, line)];
  return (
    source.declarations.some(
      (each) => each.name === name && each.what !== "method" && each.what !== "field",
    ) ||
    new RegExp(`\\bglobal [\\w, ]*\\b${word}\\b`).test(source.bare) ||
    [...source.bare.matchAll(new RegExp(pattern, "g"))].some(({ index }) =>
      scopes.includes(scopeAt(source, source.lineAt(index))),
    )
  );
}

/** Whether a Go variable or parameter hides the package that qualifies a reference, or else its name. */
export function isHiddenInGo(source: Source, { name, qualifier, line }: Reference): boolean {
  const { bare } = source;
  const end = bare.lastIndexOf(name, source.offsetOf(line + 1) - name.length);
  const start = Math.max(...["\nfunc ", "\nvar ", "\ntype "].map((word) => bare.lastIndexOf(word, end)));
  // A variable's scope begins after the statement that declares it, and takes in every `else`.
  let open = bare
    .slice(start < 0 ? end : start, end)
    .replace(/(?<![\w, ])[\w, ]+ :=[^\n;{]*$/, "")
    .replace(/\} else ([^\n{]*)\{/g, "$1");
  for (let last = ""; last !== open; ) [last, open] = [open, open.replace(CLOSED_BLOCK, "")];
  const declares = qualifier ? "[*\\w[(<.]" : "func\\b";
  return new RegExp(`(?<![\\w.])${escaped(qualifier ?? name)}(?:, \\w+)* +(?::?=|${declares})`).test(open);
}
