// These run before any indexing, so that a wrong call costs nothing.
import {
  InputError,
  LIMITS,
  type ReferencesOptions,
  type RelatedOptions,
  SEARCH_KINDS,
  type SearchOptions,
} from "@firstread/contracts";

/** How many entries a list has unless a limit is given. */
export const DEFAULT_LIMIT = 10;

/** Refuses a limit that is not a whole number from 1 up. */
export function checkLimit(limit: number | undefined): void {
  if (limit === undefined || (Number.isInteger(limit) && limit > 0)) return;
  throw new InputError("bad_limit", `The limit cannot be ${limit}. Use a whole number from 1 up.`);
}

/** Refuses an empty or oversized query, and unknown kinds. */
export function checkSearch(query: string, { kinds = [], limit }: SearchOptions): void {
  if (typeof query !== "string" || query.trim() === "") {
    throw new InputError("empty_query", "The query is empty. Give some words, or the name of a definition.");
  }
  if (Buffer.byteLength(query) > LIMITS.maxTaskBytes) {
    throw new InputError("query_too_large", "The query is over 1 MB. Give a few words, or a name.");
  }
  const unknown = kinds.find((kind) => !SEARCH_KINDS.includes(kind));
  if (unknown !== undefined) {
    throw new InputError("bad_kind", `There is no kind "${unknown}". Use ${SEARCH_KINDS.join(" or ")}.`);
  }
  checkLimit(limit);
}

function checkOffset(offset: number | undefined): void {
  if (offset === undefined || (Number.isInteger(offset) && offset >= 0)) return;
  throw new InputError("bad_offset", `The offset cannot be ${offset}. Use a whole number from 0 up.`);
}

/** Refuses a page that begins after the last use. */
export function checkPage(offset: number, uses: number): void {
  if (offset < uses) return;
  throw new InputError(
    "bad_offset",
    `The offset ${offset} is past the last of ${uses} uses. Give a lower one.`,
  );
}

/** Refuses a name that is empty, or too long to be one. */
export function checkReferences(name: string, { limit, offset }: ReferencesOptions): void {
  if (typeof name !== "string" || !/^.{1,500}$/.test(name.trim().replace(/\(\)$/, ""))) {
    throw new InputError(
      "bad_name",
      "The name is empty, or is not one short line. Give a name as the code spells it.",
    );
  }
  checkLimit(limit);
  checkOffset(offset);
}

/** Refuses a call with nothing to start from. */
export function checkRelated({
  path,
  symbol,
  pathOrSymbol,
  includeCurrentDiff,
  limit,
  offset,
}: RelatedOptions): void {
  checkOffset(offset);
  if (!path && !symbol?.trim() && !pathOrSymbol?.trim() && !includeCurrentDiff) {
    throw new InputError("nothing_to_relate", "There is nothing to start from. Give a path or a symbol.");
  }
  if (path && symbol && pathOrSymbol) {
    throw new InputError(
      "too_much_to_relate",
      "That is too much to start from. Give one path and one symbol.",
    );
  }
  checkLimit(limit);
}

/** Refuses a list with no path, or with an empty one. */
export function checkPaths(paths: string[]): void {
  if (Array.isArray(paths) && paths.length > 0 && !paths.includes("")) return;
  throw new InputError("no_paths", "A path is missing or empty. Give one or more files or folders.");
}
