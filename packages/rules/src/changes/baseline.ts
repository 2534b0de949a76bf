import { join } from "node:path";
import type { TaskType } from "@firstread/contracts";
import { classifyPath, redactSecrets, resolveRoot } from "@firstread/inventory";
import type { Change, Work } from "../check/work.js";
import { readFile, statFile } from "./disk.js";
import { blobsOf, blobText, differing, gitOf, messagesBetween } from "./git-state.js";
import { withoutMerged } from "./merged.js";
import { readValue, saveValue } from "./saved-value.js";
import { dirtyPaths, hashIn, leftOutPaths, type SurveyOptions, surveyTree } from "./survey.js";

/** Where a baseline is kept. */
export interface BaselineOptions extends SurveyOptions {
  /** Holds one baseline. It has the redacted text of uncommitted files, so it should be private and short-lived. */
  folder: string;
}

/** A working tree, as its differences from a commit. */
interface Baseline {
  time: number;
  taskType: TaskType | undefined;
  head: string | undefined;
  /** The hash of each file that differs from `head`; undefined for one that is gone. */
  dirty: Map<string, string | undefined>;
  /** The text that git cannot give back. */
  texts: Map<string, string>;
  /** The stat data of each file that the survey leaves out; undefined for one that is gone. */
  stamps: Map<string, string | undefined>;
}

const FILE_NAME = "rules-baseline-v2";
const MAX_SAVED_BYTES = 2 * 1024 * 1024;
/** With more left-out files than this, a prompt does not wait for them: their change times tell later, a little less exactly. */
const MAX_STAMPS = 300;
/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;
/** A file's times come from a coarser clock than ours. */
const TICK_MS = 20;

function stampOf(root: string, path: string): string | undefined {
  const stats = statFile(root, path);
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

function saveTexts(root: string, paths: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const isCode = (path: string): number => Number(["source", "test"].includes(classifyPath(path).role));
  let room = MAX_SAVED_BYTES;
  for (const path of [...paths.filter(isCode), ...paths.filter((each) => !isCode(each))]) {
    const size = statFile(root, path)?.size ?? 0;
    const text = size <= room ? readFile(root, path)?.text : undefined;
    if (text === undefined) continue;
    texts.set(path, redactSecrets(text, path));
    room -= size;
  }
  return texts;
}

/** Notes the state of a working tree, so that {@link workSince} can tell what changes afterwards. */
export async function takeBaseline(
  dir: string,
  options: BaselineOptions & { taskType?: TaskType },
): Promise<void> {
  const root = resolveRoot(dir);
  const time = Date.now();
  const [survey, git] = await Promise.all([surveyTree(root, options), gitOf(root)]);
  const head = await git?.head();
  const dirty = head ? dirtyPaths(survey) : survey.files.map(({ path }) => path);
  const leftOut = leftOutPaths(survey, await blobsOf(git, root, head));
  saveValue(join(options.folder, FILE_NAME), {
    time,
    taskType: options.taskType,
    head,
    dirty: new Map(dirty.map((path) => [path, hashIn(survey, path)])),
    texts: saveTexts(root, dirty),
    stamps: new Map((leftOut.length > MAX_STAMPS ? [] : leftOut).map((path) => [path, stampOf(root, path)])),
  } satisfies Baseline);
}

/** Which work to read. */
export interface SinceOptions extends BaselineOptions {
  /** In milliseconds since 1970. An older baseline does not count. */
  notBefore?: number;
  /** Files that the agent is known to have edited. The survey does not list a new one in a folder that it skips. */
  edited?: readonly string[];
  /** Of the files that the survey leaves out, look only at those edited, which costs less. */
  isQuick?: boolean;
}

/** What changed since the baseline, be it staged, unstaged, untracked or committed. Undefined when there is none. */
export async function workSince(dir: string, options: SinceOptions): Promise<Work | undefined> {
  const { folder, notBefore = 0, edited = [], isQuick } = options;
  const then = readValue<Baseline>(join(folder, FILE_NAME));
  if (!then || then.time < notBefore) return undefined;
  const root = resolveRoot(dir);
  const [now, git] = await Promise.all([surveyTree(root, options), gitOf(root)]);
  const head = await git?.head();
  const [committed, current] = await Promise.all([blobsOf(git, root, then.head), blobsOf(git, root, head)]);
  const isSkipped = (path: string): boolean =>
    now.skipped.some((each) => `${path}/`.startsWith(each.path.replace(/\/?$/, "/")));
  const isTouched = (path: string): boolean =>
    (statFile(root, path)?.ctimeMs ?? 0) >= then.time - (then.stamps.size > 0 ? CLOCK_SLACK_MS : TICK_MS);
  const leftOut = [
    ...edited.filter(isSkipped),
    ...(isQuick ? [] : [...then.stamps.keys(), ...leftOutPaths(now, current).filter(isTouched)]),
  ];
  const suspects = new Set([
    ...then.dirty.keys(),
    ...(head ? dirtyPaths(now) : now.files.map(({ path }) => path)),
    ...differing(committed, current),
    ...leftOut,
  ]);
  const isAsItWas = (path: string): boolean =>
    then.stamps.has(path)
      ? then.stamps.get(path) === stampOf(root, path)
      : then.dirty.has(path) && then.dirty.get(path) === hashIn(now, path);

  const describe = async (path: string): Promise<Change[]> => {
    const file = readFile(root, path);
    const isDirty = then.dirty.has(path);
    const hash = isDirty ? then.dirty.get(path) : committed.get(path);
    if (then.stamps.has(path) ? then.stamps.get(path) === undefined : hash === undefined) {
      // An old file comes into view when an ignore file changes.
      const isOld = (statFile(root, path)?.ctimeMs ?? 0) < then.time - CLOCK_SLACK_MS;
      return file && !isOld ? [{ path, status: "added", after: file.text }] : [];
    }
    if (file?.hash && file.hash === hash) return [];
    const before = isDirty ? then.texts.get(path) : await blobText(git, path, hash);
    return before !== undefined && before === file?.text
      ? []
      : [{ path, status: file ? "modified" : "deleted", before, after: file?.text }];
  };
  const paths = [...suspects].filter((path) => !isAsItWas(path)).sort();
  const changes = (await Promise.all(paths.map(describe))).flat();
  return {
    changes: git ? await withoutMerged(git, root, committed, changes) : changes,
    commitMessages: await messagesBetween(git, then.head, head),
    earlierPaths: then.head ? [...then.dirty.keys()] : [],
    taskType: then.taskType,
  };
}
