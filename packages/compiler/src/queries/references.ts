import type {
  Diagnostic,
  ReferenceSite,
  ReferencesOptions,
  ReferencesResult,
  RepoIndex,
} from "@firstread/contracts";
import { findReferences, type NameUse } from "@firstread/graph";
import { filesWithName, respell } from "@firstread/retrieval";
import { checkPage } from "./check-arguments.js";
import { findFiles, pathOf, suggest } from "./find-paths.js";
import { createLineReader, toSnippet } from "./source-lines.js";
import {
  dotted,
  findSymbols,
  locateSymbol,
  type SymbolId,
  similarSymbols,
  unknownSymbolError,
} from "./symbols.js";
import { unparsedLanguages } from "./unparsed.js";

const DEFAULT_PAGE = 50;
const MAX_DEFINITIONS = 10;
const MATCH_ORDER = ["resolved", "likely", "name"];
/** Skipped for these reasons, a file is still text that grep would read. */
const UNSEARCHED = new Set([
  "generated",
  "vendored",
  "excluded",
  "too_large",
  "sensitive",
  "submodule",
  "nested_repository",
  "unreadable",
]);

/** The uses of a name, best first, and what a reader must know to compare them with a search of the text. */
export function usesOf(
  index: RepoIndex,
  typed: string,
  definitions: readonly SymbolId[],
): { uses: NameUse[]; diagnostics: Diagnostic[] } {
  const names = new Set(
    definitions.flatMap(({ file, symbol }) => index.facts(file)?.symbols[symbol]?.name ?? []),
  );
  // A nested key is used by its whole name.
  const isKey = definitions.some(({ file }) =>
    index.facts(file)?.keys?.some((key) => key.declares && key.name === typed),
  );
  const all = [...(names.size > 0 && !isKey ? names : [typed])].flatMap((name) =>
    findReferences(index, index.graph, name, {
      definitions: definitions.length > 0 ? definitions : undefined,
      filesWith: (word) => filesWithName(index, word),
    }),
  );
  const rank = ({ file, kind, match }: NameUse): number =>
    8 * MATCH_ORDER.indexOf(match) +
    (/^(?:comment|text)$/.test(kind) ? 4 : 0) +
    (index.files[file]?.role === "test" ? 2 : 0) +
    (kind === "definition" ? 0 : 1) +
    (kind === "import" ? 2.5 : 0);
  const uses = all.filter(({ match }) => match !== "other").sort((a, b) => rank(a) - rank(b));

  const diagnostics = unparsedLanguages(
    index,
    uses.map(({ file }) => file),
  );
  const others = all.length - uses.length;
  if (others > 0) {
    const message = `Left out: ${others} ${others === 1 ? "line that belongs" : "lines that belong"} to another definition called ${[...names].join(" or ")}. \`firstread references\` with the bare name lists all.`;
    diagnostics.push({ code: "namesakes_left_out", severity: "warning", message, paths: [] });
  }
  return { uses, diagnostics };
}

function unsearched({ skipped }: RepoIndex): Diagnostic[] {
  const entries = skipped.filter(({ reason }) => UNSEARCHED.has(reason));
  if (entries.length === 0) return [];
  const reasons = [...new Set(entries.map(({ reason }) => reason.replace("_", " ")))].sort().join(", ");
  const message = `Not searched: ignored files, and ${entries.length} that \`firstread files\` lists as skipped (${reasons}).`;
  return [
    {
      code: "files_not_searched",
      severity: "info",
      message,
      paths: entries.slice(0, 20).map(({ path }) => path),
    },
  ];
}

/** Uses as results show them. */
export function toSites(index: RepoIndex, uses: readonly NameUse[], snippetOf?: string): ReferenceSite[] {
  const linesOf = createLineReader(index);
  return uses.map(({ file, line, kind, match }) => ({
    path: pathOf(index, file),
    line,
    kind,
    resolved: match === "resolved",
    ...(snippetOf !== undefined && { snippet: toSnippet(linesOf(file)[line - 1] ?? "", snippetOf) }),
  }));
}

/** Every use of a name. One that nothing defines, such as a key or an environment variable, has uses too. */
export function references(index: RepoIndex, written: string, options: ReferencesOptions): ReferencesResult {
  const { path, limit = DEFAULT_PAGE, offset = 0, snippets } = options;
  const name = written.trim().replace(/\(\)$/, "");
  const bare = dotted(name).split(".").at(-1) || name;
  const scope = path ? findFiles(index, path) : (filesWithName(index, bare) ?? [...index.files.keys()]);
  // An inherited member is sought through a class whose file may not hold its name.
  const definitions = findSymbols(index, name, path || bare === name ? scope : [...index.files.keys()]);
  if (path && definitions.length === 0)
    throw unknownSymbolError(name, similarSymbols(index, name, scope), path);
  const isNarrowed = path !== undefined || bare !== name;
  const { uses, diagnostics } = usesOf(index, name, isNarrowed ? definitions : []);
  if (uses.length === 0) {
    const close = respell(index, bare);
    const advice = suggest(
      close ? [close] : similarSymbols(index, name, index.files.keys()),
      "Try a search, which also finds rough names.",
    );
    diagnostics.push({
      code: "unknown_name",
      severity: "warning",
      message: `No indexed file holds ${name}. ${advice}`,
      paths: [],
    });
  } else checkPage(offset, uses.length);
  return {
    schemaVersion: 1,
    name,
    definitions: definitions.slice(0, MAX_DEFINITIONS).flatMap((symbol) => locateSymbol(index, symbol)),
    total: uses.length,
    offset,
    references: toSites(index, uses.slice(offset, offset + limit), snippets ? bare : undefined),
    diagnostics: [...index.diagnostics, ...diagnostics, ...unsearched(index)],
  };
}
