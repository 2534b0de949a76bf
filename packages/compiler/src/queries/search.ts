import type { RepoIndex, SearchOptions, SearchResult } from "@firstread/contracts";
import { respell, searchFiles, searchSymbols, tokenize } from "@firstread/retrieval";
import { DEFAULT_LIMIT } from "./check-arguments.js";
import { rounded } from "./rounded.js";
import { createLineReader, toSnippet } from "./source-lines.js";
import { dotted, findSymbols, locateSymbol, type SymbolId } from "./symbols.js";
import { unparsedLanguages } from "./unparsed.js";

const MOST_WORDS = 12;
/** How far below a definition's first line, which may be a decorator, its name is sought. */
const HEADER_LINES = 20;

/** The line that holds the query, or else the most of its words. Among equals, the first from `preferred` on. */
function bestLine(
  lines: readonly string[],
  query: string,
  words: readonly string[],
  preferred = 1,
): number | undefined {
  let best: { line: number; score: number } | undefined;
  for (const [at, written] of lines.entries()) {
    const text = written.toLowerCase();
    const count = words.filter((word) => text.includes(word)).length;
    const score = count + Number(text.includes(query)) + (at + 1 >= preferred ? 0.5 : 0);
    if (count > 0 && score > (best?.score ?? 0)) best = { line: at + 1, score };
  }
  return best?.line;
}

/** Finds files by their words, and definitions by a rough name. */
export async function search(index: RepoIndex, query: string, options: SearchOptions): Promise<SearchResult> {
  const { limit = DEFAULT_LIMIT, kinds = [], snippets } = options;
  const wants = (kind: "file" | "symbol") => kinds.length === 0 || kinds.includes(kind);
  const { matches, total } = wants("file") ? searchFiles(index, query, limit) : { matches: [], total: 0 };
  const roughHits = wants("symbol") ? await searchSymbols(index, query, Number.POSITIVE_INFINITY) : [];

  const member = /^[\w$]+(?:(?:\.|::|#|->)[\w$?!]+)*(?:\(\))?$/.test(query.trim()) ? dotted(query) : "";
  // An inherited member is not found by its class's name.
  const exact =
    wants("symbol") && member.includes(".") ? findSymbols(index, member, [...index.files.keys()]) : [];
  const isExact = (hit: SymbolId): boolean =>
    exact.some(({ file, symbol }) => file === hit.file && symbol === hit.symbol);
  const symbolHits = [
    ...exact.map((hit) => ({ ...hit, score: 1 })),
    ...roughHits.filter((hit) => !isExact(hit)),
  ];
  const bare = member.split(".").at(-1) ?? "";
  const didYouMean = respell(index, bare);

  const linesOf = createLineReader(index);
  const lower = (didYouMean ?? query).trim().toLowerCase();
  const words = [...new Set(lower.replace(/::|#|->/g, " ").match(/[^\s"'(),:;]+/g))].slice(0, MOST_WORDS);
  const terms = [...new Set([...words, ...tokenize(didYouMean ?? query).slice(0, MOST_WORDS)])];
  const snippetOf = (text = "", word = ""): { snippet?: string } =>
    snippets && text.trim() ? { snippet: toSnippet(text, word) } : {};
  const files = matches.flatMap(({ file, score, reasons, line: definitionLine }) => {
    const entry = index.files[file];
    if (!entry) return [];
    const line = bestLine(linesOf(file), lower, terms, definitionLine) ?? definitionLine;
    return {
      path: entry.path,
      role: entry.role,
      score: rounded(score),
      reasons,
      ...(line && { line }),
      ...snippetOf(linesOf(file)[(line ?? 1) - 1], words[0]),
    };
  });
  const symbols = symbolHits.slice(0, limit).flatMap((hit) =>
    locateSymbol(index, hit).map((symbol) => {
      const name = symbol.name.split(".").at(-1) ?? "";
      const header = snippets
        ? linesOf(hit.file).slice(symbol.startLine - 1, symbol.startLine + HEADER_LINES)
        : [];
      return {
        ...symbol,
        score: rounded(hit.score),
        ...snippetOf(header.find((text) => text.includes(name)) ?? header[0], name),
      };
    }),
  );
  return {
    schemaVersion: 1,
    files,
    symbols,
    ...(didYouMean && { didYouMean }),
    omitted: { files: total - files.length, symbols: symbolHits.length - symbols.length },
    diagnostics: [
      ...index.diagnostics,
      ...(wants("symbol")
        ? unparsedLanguages(
            index,
            matches.slice(0, 3).map(({ file }) => file),
          )
        : []),
    ],
  };
}
