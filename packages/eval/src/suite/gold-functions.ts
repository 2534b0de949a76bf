import type { CodeSymbol, FileId, LineRange, SourceTree } from "@firstread/contracts";
import type { SuiteTask } from "./task.js";

/** A function or method that a fix changed. */
export interface GoldFunction extends LineRange {
  path: string;
  file: FileId;
  /** Its position among its file's symbols. */
  symbol: number;
  /** With its container, as a plan names it. */
  name: string;
}

/** A symbol's name as a plan gives it. */
export function qualifiedName({ container, name }: CodeSymbol): string {
  return container ? `${container}.${name}` : name;
}

const isFunction = ({ kind }: CodeSymbol): boolean => kind === "function" || kind === "method";

/** For each changed line, the innermost function or method around it, or other definition that `counts`. */
export function goldFunctions(
  index: SourceTree,
  { goldLines }: Pick<SuiteTask, "goldLines">,
  counts: (symbol: CodeSymbol) => boolean = isFunction,
): GoldFunction[] {
  return Object.entries(goldLines).flatMap(([path, ranges]) => {
    const file = index.fileId(path);
    if (file === undefined) return [];
    const symbols = index.facts(file)?.symbols ?? [];
    // Outer definitions come first, so inner ones overwrite them.
    const owners = new Map<number, number>();
    symbols.forEach((found, symbol) => {
      if (!counts(found)) return;
      const { startLine, endLine } = found;
      for (const [first, last] of ranges) {
        for (let line = Math.max(first, startLine); line <= Math.min(last, endLine); line++)
          owners.set(line, symbol);
      }
    });
    const changed = new Set(owners.values());
    return symbols.flatMap((found, symbol) => {
      const { startLine, endLine } = found;
      return changed.has(symbol)
        ? [{ path, file, symbol, name: qualifiedName(found), startLine, endLine }]
        : [];
    });
  });
}
