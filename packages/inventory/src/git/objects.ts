import { type Commit, type GitEntry, InputError } from "@firstread/contracts";
import { isObjectId } from "./head.js";
import { pairRenames } from "./renames.js";

/** One path that differs between two trees. A side on which the path is absent has no id. */
export interface TreeChange {
  path: string;
  oldId?: string;
  newId?: string;
}

/** The file-type bits of a mode. */
const TYPE_MASK = 0o170000;
/** The mode of a tree. */
export const TREE_MODE = 0o040000;

/** What a mode other than a tree's stands for. */
export function kindOfMode(mode: number): GitEntry["kind"] {
  const type = mode & TYPE_MASK;
  return type === 0o120000 ? "symlink" : type === 0o160000 ? "submodule" : "file";
}

/** The error for a commit or tree that is needed and absent. */
export function missingObject(id: string): InputError {
  return new InputError(
    "git_object_missing",
    `The git object ${JSON.stringify(id)} is not stored in this clone. Pass a full id, or run "git fetch".`,
  );
}

/** Only full ids reach git, so that nothing can be taken for an option or a revision expression. */
export function requireObjectId(id: string): string {
  if (!isObjectId(id)) throw missingObject(id);
  return id;
}

/** Whether the clone was made with a filter, so that absent objects are no sign of damage. */
export function isPartialClone(config: ReadonlyMap<string, string>): boolean {
  return [...config.keys()].some((name) => /^extensions\.partialclone$|^remote\..+\.promisor$/.test(name));
}

/** Builds a commit with its changes sorted by path and its exact renames folded. */
export function toCommit(id: string, message: string, treeChanges: readonly TreeChange[]): Commit {
  const renames = pairRenames(
    treeChanges
      .flatMap(({ path, oldId, newId }) => (oldId && !newId ? [{ path, id: oldId }] : []))
      .sort(byPath),
    treeChanges
      .flatMap(({ path, oldId, newId }) => (newId && !oldId ? [{ path, id: newId }] : []))
      .sort(byPath),
  );
  const movedAway = new Set(renames.values());
  const changes = treeChanges
    .filter(({ path }) => !movedAway.has(path))
    .map(({ path }) => (renames.has(path) ? { path, previousPath: renames.get(path) } : { path }));
  return { id, message: message.trim(), changes: changes.sort(byPath) };
}

/** Orders by path, the same in every locale. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0;
}
