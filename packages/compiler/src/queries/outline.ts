import {
  type CodeSymbol,
  type FileId,
  InputError,
  type OutlineEntry,
  type OutlineResult,
  type RepoIndex,
} from "@firstread/contracts";
import { openKeys } from "@firstread/graph";
import { findFiles, pathOf } from "./find-paths.js";
import { toSnippet } from "./source-lines.js";
import { namedRange } from "./symbols.js";
import { unparsedLanguages } from "./unparsed.js";

/** How far below a definition's first line its declaration may end. */
const HEADER_LINES = 30;
const DECORATOR = /^\s*(?:@[\w.]+(?:\(.*| *$| ["~\w].*::)|#\[|\[[A-Z].*\]\s*$)/;

/** From the line that has the name, to the one on which its brackets close or its body opens. */
function signatureOf(lines: readonly string[], { name, startLine, endLine, kind }: CodeSymbol): string {
  const header = lines.slice(startLine - 1, Math.min(endLine, startLine + HEADER_LINES));
  const first = header.findIndex(
    (line) => line.includes(name) && !DECORATOR.test(line) && !/^\s*@(?:doc|spec)\b/.test(line),
  );
  const text = header.slice(Math.max(0, first)).join("\n");
  let [end, depth] = [0, 0];
  for (; end < text.length; end++) {
    const character = text[end] ?? "";
    if (
      depth === 0 &&
      (character === "\n" || (kind !== "constant" && /^(?: \{|=>)/.test(text.slice(end, end + 2))))
    )
      break;
    if ("([".includes(character)) depth++;
    else if (")]".includes(character)) depth--;
    if (kind === "constant" && character === "\n") break;
  }
  return toSnippet(
    text
      .slice(0, end)
      .replace(/\s+/g, " ")
      .replace(/(?<=\() |,? (?=\))|(?: do|:)\s*$/g, ""),
  );
}

/** A file's definitions with their signatures. What a function defines inside itself is left out. */
export function outlineOf(index: RepoIndex, file: FileId): OutlineEntry[] {
  const lines = index.readText(file)?.split("\n") ?? [];
  let functionEnd = 0;
  return (index.facts(file)?.symbols ?? []).flatMap((symbol) => {
    if (symbol.endLine <= functionEnd && symbol.container && symbol.startLine < functionEnd) return [];
    if (symbol.kind === "function" || symbol.kind === "method") functionEnd = symbol.endLine;
    return { ...namedRange(symbol), exported: symbol.exported, signature: signatureOf(lines, symbol) };
  });
}

/** What one file defines. */
export function outline(index: RepoIndex, path: string): OutlineResult {
  const [file = 0, other] = findFiles(index, path);
  if (other !== undefined)
    throw new InputError(
      "not_a_file",
      `${path} is a folder. Give one of its files, such as ${pathOf(index, file)}.`,
    );
  return {
    schemaVersion: 1,
    path: pathOf(index, file),
    language: index.files[file]?.language ?? "text",
    symbols: outlineOf(index, file),
    routes: openKeys(index)
      .keysOf(file)
      .flatMap(({ space, declares, name, line }) =>
        space === "route" && declares ? { route: name, line } : [],
      ),
    tests: (index.facts(file)?.testCases ?? []).map(({ suites, name, startLine, endLine }) => ({
      name: [...suites, name].join(" > "),
      startLine,
      endLine,
    })),
    diagnostics: [...index.diagnostics, ...unparsedLanguages(index, [file])],
  };
}
