import { type Finding, UNRELATED, type View } from "../check/checker.js";
import { pathTest } from "../check/path-test.js";
import { kindNamed } from "./kinds/table.js";
import { type CheckEntry, type Kind, listOf } from "./spec.js";

/** Whether a check applies to a path: by its `files` if it has any, else where its rule does. */
export async function scopeOf(
  { files, except }: CheckEntry,
  governs: (path: string) => boolean,
): Promise<(path: string) => boolean> {
  const [isNamed, isExcepted] = await Promise.all([
    pathTest(listOf(files), []),
    pathTest(listOf(except), []),
  ]);
  return (path) => (files ? isNamed(path) : governs(path)) && !isExcepted(path);
}

/** Runs a check on the changes in its scope. Rejects with a `CheckError`. */
export async function runEntry(entry: CheckEntry, kind: Kind, view: Omit<View, "files">): Promise<Finding> {
  const governs = await scopeOf(entry, view.governs);
  // Nobody wrote a generated file, so only a check of paths bears on one.
  const isOfContent = kind === "forbid" || kind === "require" || kind === "forbidImport";
  const files = view.allFiles.filter(
    ({ path, role, status }) =>
      governs(path) &&
      (!entry.status || listOf(entry.status).includes(status)) &&
      !(isOfContent && (role === "generated" || role === "vendored" || path === "firstread.checks.yml")),
  );
  const demand = entry[kind];
  if (demand === undefined || (entry.files && files.length === 0 && kind !== "protect")) return UNRELATED;
  return kindNamed(kind).run(
    demand,
    { ...view, files, governs, pathTest: (names) => pathTest(names, []) },
    entry,
  );
}
