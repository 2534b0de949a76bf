import {
  type CodeSymbol,
  closeMatches,
  type FileId,
  InputError,
  type NamedRange,
  type RepoIndex,
  type SymbolLocation,
} from "@firstread/contracts";
import { findDefinitions } from "@firstread/graph";
import { pathOf, suggest } from "./find-paths.js";

/** A definition, by its file and its position among that file's symbols. */
export interface SymbolId {
  file: FileId;
  symbol: number;
}

/** Also what ends a walk round a cycle of bases. */
const MOST_BASES = 50;

function fullName({ container, name }: CodeSymbol): string {
  return container ? `${container}.${name}` : name;
}

/** A definition as results show it. */
export function namedRange(symbol: CodeSymbol): NamedRange {
  return { name: fullName(symbol), kind: symbol.kind, startLine: symbol.startLine, endLine: symbol.endLine };
}

/** The definition that an id stands for, as a list of one; empty when there is none. */
export function locateSymbol(index: RepoIndex, { file, symbol }: SymbolId): SymbolLocation[] {
  const found = index.facts(file)?.symbols[symbol];
  return found ? [{ path: pathOf(index, file), ...namedRange(found) }] : [];
}

/** `A::b`, `A#b`, `A->b` and `b()` are other languages' ways to write `A.b` and `b`. */
export function dotted(typed: string): string {
  return typed
    .trim()
    .replace(/\(\)$/, "")
    .replace(/(?<=[^.])(?:::|#|->|\\)/g, ".");
}

function findDeclared(index: RepoIndex, name: string, files: FileId[]): SymbolId[] {
  const found: (SymbolId & { rank: number })[] = [];
  for (const file of files) {
    const facts = index.facts(file);
    facts?.symbols.forEach((candidate, symbol) => {
      if (!name.endsWith(candidate.name)) return;
      const own = fullName(candidate);
      const module = pathOf(index, file)
        .replace(/(\/(__init__|index|mod))?\.[^./]+$/, "")
        .replaceAll("/", ".");
      const scopes = [module, dotted(facts.namespace ?? "")];
      if (!scopes.some((scope) => `.${scope}.${own}`.endsWith(`.${name}`))) return;
      found.push({
        file,
        symbol,
        rank: (index.files[file]?.role === "test" ? 2 : 0) + (own === name ? 0 : 1),
      });
    });
  }
  // A namesake in a test is usually a stand-in for the definition that was meant.
  const isInSource = found.some(({ rank }) => rank < 2);
  return found
    .filter(({ rank }) => rank < 2 || !isInSource)
    .sort((first, second) => first.rank - second.rank);
}

/** The member that a class has from the nearest of its bases. */
function findInherited(index: RepoIndex, owner: SymbolId, member: string): SymbolId[] {
  const queue = [owner];
  for (const { file, symbol } of queue) {
    const facts = index.facts(file);
    const type = facts?.symbols[symbol];
    if (!facts || !type || queue.length > MOST_BASES) continue;
    const own = facts.symbols.findIndex(
      (other) => other.name === member && other.container === fullName(type),
    );
    if (own >= 0) return [{ file, symbol: own }];
    for (const reference of facts.references) {
      if (reference.kind !== "inherit" || reference.line < type.startLine || reference.line > type.endLine)
        continue;
      queue.push(...findDefinitions(index, index.graph, file, reference));
    }
  }
  return [];
}

/**
 * The definitions of a name within some files. The name may carry its containers, and before those
 * the end of its module's path, as in `forms.fields.URLField.clean`. A member may be inherited.
 */
export function findSymbols(index: RepoIndex, typed: string, files: FileId[]): SymbolId[] {
  const name = dotted(typed);
  const declared = findDeclared(index, name, files);
  const dot = name.lastIndexOf(".");
  if (declared.length > 0 || dot < 0) return declared;
  const owners = findDeclared(index, name.slice(0, dot), files);
  const inherited = owners.flatMap((owner) => findInherited(index, owner, name.slice(dot + 1)));
  return [...new Map(inherited.map((id) => [`${id.file} ${id.symbol}`, id])).values()];
}

/** Up to three defined names that the typed one is close to. */
export function similarSymbols(index: RepoIndex, typed: string, files: Iterable<FileId>): string[] {
  const name = dotted(typed);
  const symbols = [...files].flatMap((file) => index.facts(file)?.symbols ?? []);
  const close = closeMatches(
    name,
    new Set(symbols.map((symbol) => (name.includes(".") ? fullName(symbol) : symbol.name))),
  );
  if (close.length > 0) return close;
  // Either half may be the wrong one.
  const [member, owner] = name.split(".").reverse();
  const known = symbols.some((symbol) => symbol.name === owner) ? owner : member;
  return [...new Set(symbols.filter((symbol) => symbol.name === known).map(fullName))].slice(0, 3);
}

/** The error for a name that nothing defines. */
export function unknownSymbolError(typed: string, matches: string[], where = "the repository"): InputError {
  const advice = suggest(matches, "Try a search, which also finds rough names.");
  return new InputError("unknown_symbol", `Found no definition of ${typed} in ${where}. ${advice}`);
}
