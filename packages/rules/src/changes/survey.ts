import { join } from "node:path";
import type { Inventory, RepoIndex } from "@firstread/contracts";
import { hashBlob, listChanges, locateGit } from "@firstread/inventory";
import { findFile, readHeadStamp, rescanKnown } from "@firstread/inventory/internal";
import { gitOf } from "./git-state.js";
import { readValue, saveValue } from "./saved-value.js";

/** A working tree at one moment, without its content. An index is one. */
export type Survey = Pick<RepoIndex, "files" | "skipped" | "changes">;

/** Where to learn the state of a working tree. */
export interface SurveyOptions {
  /** A current index, which spares a look at every file. */
  survey?: Survey;
  /** Without one, a folder that makes the next look quick. */
  cacheFolder?: string;
}

interface Kept {
  state: Uint8Array;
  inventory: Inventory;
  headStamp: string | undefined;
  changes: Survey["changes"];
}

/** With a cache folder, an unchanged tree costs one `stat` for each file and no git process. */
export async function surveyTree(root: string, { survey, cacheFolder }: SurveyOptions): Promise<Survey> {
  if (survey) return survey;
  const file =
    cacheFolder && join(cacheFolder, `rules-survey-v2-${hashBlob(Buffer.from(root)).slice(0, 16)}`);
  const kept = file ? readValue<Kept>(file) : undefined;
  const location = locateGit(root);
  const headStamp = location && readHeadStamp(location);
  const scanned = await rescanKnown(root, kept);
  if (kept && !scanned && kept.headStamp === headStamp) return { ...kept.inventory, changes: kept.changes };
  const latest = scanned ? { inventory: scanned.inventory, state: scanned.encodeState() } : kept;
  if (!latest) throw new Error("A scan without an earlier state gave no result.");

  const { inventory, state } = latest;
  const git = await gitOf(root);
  const changes = git ? await listChanges(git, root, inventory) : [];
  try {
    if (file) saveValue(file, { state, inventory, headStamp, changes } satisfies Kept);
  } catch {}
  return { ...inventory, changes };
}

/** The paths that differ from HEAD. */
export function dirtyPaths({ changes }: Survey): string[] {
  return changes.flatMap(({ path, previousPath }) => (previousPath ? [path, previousPath] : [path]));
}

/** Undefined for a file that the survey leaves out, or whose changes it does not follow. */
export function hashIn({ files }: Survey, path: string): string | undefined {
  const file = files[findFile(files, path) ?? -1];
  return file?.role === "sensitive" ? undefined : file?.hash;
}

const lastLeftOut = new WeakMap<object, { skipped: object; count: number; paths: string[] }>();

/** The files that the survey leaves out, such as generated ones. A rule may protect just those. */
export function leftOutPaths(survey: Survey, tracked: ReadonlyMap<string, string>): string[] {
  const { skipped, files } = survey;
  const last = lastLeftOut.get(tracked);
  if (last?.skipped === skipped && last.count === files.length) return last.paths;
  const listed = new Set(files.flatMap(({ path, role }) => (role === "sensitive" ? [] : path)));
  const all = new Set([...tracked.keys(), ...skipped.map(({ path }) => path)]);
  const paths = [...all].filter((path) => !listed.has(path) && !path.endsWith("/"));
  lastLeftOut.set(tracked, { skipped, count: files.length, paths });
  return paths;
}
