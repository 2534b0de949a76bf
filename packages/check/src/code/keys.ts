import { type InventoryFile, type Key, keyPosting } from "@firstread/contracts";
import { type KeyIndex, openKeys } from "@firstread/graph";
import type { Codebase } from "./codebase.js";
import type { Source } from "./source.js";

/** The keys of some files, as if there were no others. */
function among(sources: readonly Source[]): { keys: KeyIndex; sources: Source[] } {
  const sorted = [...new Set(sources)].sort((first, second) => (first.path < second.path ? -1 : 1));
  const files = sorted.map(
    ({ path, role, language }): InventoryFile => ({ path, role, language, package: ".", hash: "" }),
  );
  const ids = new Map(files.map(({ path }, id) => [path, id]));
  const keys = openKeys({
    files,
    fileId: (path) => ids.get(path),
    facts: (id) => sorted[id]?.facts,
    readText: (id) => sorted[id]?.text,
  });
  return { keys, sources: sorted };
}

/** What a file declares and uses, with what its path implies. */
export const keysIn = (source: Source): Key[] => among([source]).keys.keysOf(0);

/** Those of some files that declare a key which a file uses. */
export function declarersAmong(candidates: readonly Source[], user: Source, key: Key): Source[] {
  const { keys, sources } = among([user, ...candidates.filter(({ path }) => path !== user.path)]);
  return keys.declarationsOf(sources.indexOf(user), key).flatMap(({ file }) => sources[file] ?? []);
}

const indexes = new WeakMap<Codebase, KeyIndex>();

/** The paths of the files that declare a key which a file uses, after the change. */
export function declarersOf(code: Codebase, user: Source, key: Key): string[] {
  const keys = indexes.get(code) ?? openKeys(code.index);
  indexes.set(code, keys);
  // A file that the index lacks looks things up as one beside it would.
  const folder = user.path.replace(/[^/]*$/, "");
  const from =
    code.index.fileId(user.path) ??
    Math.max(
      0,
      code.index.files.findIndex(({ path }) => path.startsWith(folder)),
    );
  const indexed = keys.declarationsOf(from, key).flatMap(({ file }) => code.index.files[file]?.path ?? []);
  const unchanged = indexed.filter((path) => !code.isReplaced(path));
  if (unchanged.length > 0) return unchanged;
  // The index names only the nearest, and none where there are many.
  const others = code
    .filesUnder(keyPosting({ ...key, declares: true }))
    .slice(0, 4)
    .flatMap((path) => code.source(path) ?? []);
  return declarersAmong([...code.replaced, ...others], user, key).map(({ path }) => path);
}

/** The files that use a key with the same last word as a declaration, and those uses. */
export function namesakesOf(code: Codebase, declared: Key, most: number): { user: Source; key: Key }[] {
  const posting = keyPosting({ ...declared, declares: false });
  // An extension is the last word of very many keys.
  const isNear = declared.space === "view" && new Set(code.filesWith(declared.name.replace(/^_|\..*/g, "")));
  const users = [
    ...code
      .filesUnder(posting)
      .filter((path) => !isNear || isNear.has(path))
      .slice(0, most)
      .flatMap((path) => code.source(path) ?? []),
    ...code.replaced,
  ];
  return users.flatMap((user) =>
    keysIn(user)
      .slice(0, user.facts?.keys?.length ?? 0)
      .filter((key) => !key.declares && keyPosting(key) === posting)
      .map((key) => ({ user, key })),
  );
}
