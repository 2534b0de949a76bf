import { checkChange } from "@firstread/check";
import type { Finding, RepoIndex } from "@firstread/contracts";
import { findCoChanges } from "@firstread/graph";
import type { Change } from "@firstread/rules";
import { obtainClone } from "../git/clones.js";
import { type Estimate, shareEstimate } from "../metrics/intervals.js";
import { CommitReader } from "../omissions/commit-changes.js";
import { pick, seededRandom } from "../replay/outside-edits.js";
import type { TaskInSuite } from "../suite/suites.js";
import type { SuiteProblem } from "../suite/task.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";

/** What was said of one change. */
interface Said {
  /** Without their messages, which may quote names from the source. */
  findings: Pick<Finding, "kind" | "certainty" | "path" | "line" | "expectedIn">[];
  /** The unchanged files that the findings point at, in their order. */
  named: string[];
  /** The files that history alone would name. */
  byHistory: string[];
}

/** One commit, whole and with a file left out. */
export interface OmissionResult {
  id: string;
  repo: string;
  leftOut: string;
  whole: Said;
  incomplete: Said;
}

/** Shares of the commits, with Wilson intervals. */
export type OmissionFigures = Record<
  "flagged" | "named" | "alarms" | "certainAlarms" | "namedByHistory" | "alarmsByHistory",
  Estimate
>;

/** How often an omission is found, and how often a whole commit is taken for one. */
export interface OmissionsReport {
  schemaVersion: 1;
  /** Absent when no commit could be measured. */
  figures?: OmissionFigures;
  byRepo: Record<string, OmissionFigures>;
  results: OmissionResult[];
  problems: SuiteProblem[];
}

const NAMED = 3;
const NO_CHECKS = { checks: [], refused: [], diagnostics: [] };

/** The baseline: files that were in half of a changed file's commits, and in three or more. */
function byHistory(index: RepoIndex, paths: string[]): string[] {
  const partners = paths
    .flatMap((path) => index.fileId(path) ?? [])
    .flatMap((file) => findCoChanges(index.history, file, 20))
    .filter(({ together, of }) => together >= 3 && together * 2 >= of)
    .sort((first, second) => second.together / second.of - first.together / first.of);
  return [...new Set(partners.map(({ file }) => index.files[file]?.path ?? ""))].filter(
    (path) => !paths.includes(path),
  );
}

async function saidOf(index: RepoIndex, changes: Change[]): Promise<Said> {
  const { findings } = await checkChange(index, { changes }, { rules: [], checks: NO_CHECKS });
  const paths = changes.map(({ path }) => path);
  return {
    findings: findings.map(({ kind, certainty, path, line, expectedIn }) => ({
      kind,
      certainty,
      path,
      line,
      expectedIn,
    })),
    named: [...new Set(findings.map(({ path, expectedIn }) => expectedIn ?? path))].filter(
      (path) => !paths.includes(path),
    ),
    byHistory: byHistory(index, paths),
  };
}

function figuresOf(results: readonly OmissionResult[]): OmissionFigures {
  const share = (test: (result: OmissionResult) => boolean): Estimate =>
    shareEstimate(results.map((each) => Number(test(each))));
  return {
    flagged: share(({ incomplete }) => incomplete.findings.length > 0),
    named: share(({ incomplete, leftOut }) => incomplete.named.slice(0, NAMED).includes(leftOut)),
    alarms: share(({ whole }) => whole.findings.length > 0),
    certainAlarms: share(({ whole }) => whole.findings.some(({ certainty }) => certainty === "certain")),
    namedByHistory: share(({ incomplete, leftOut }) =>
      incomplete.byHistory.slice(0, NAMED).includes(leftOut),
    ),
    alarmsByHistory: share(({ whole }) => whole.byHistory.length > 0),
  };
}

/** Checks each task's commit on the index of its base: whole, and without one of the task's files, drawn by the seed. */
export async function runOmissions(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  seed: number,
): Promise<OmissionsReport> {
  const results: OmissionResult[] = [];
  let open: { repo: string; reader: CommitReader } | undefined;
  const problems = await runEachTask(tasks, place, async ({ task, index: snapshot }) => {
    const { id, repo, goldFiles } = task;
    if (open?.repo !== repo) open = { repo, reader: new CommitReader(await obtainClone(repo, place.clones)) };
    const changes = await open.reader.changesOf(task);
    const index = open.reader.withText(snapshot);
    const leftOut = pick(goldFiles, seededRandom(`${seed} ${id}`)) ?? "";
    const whole = await saidOf(index, changes);
    const incomplete = await saidOf(
      index,
      changes.filter(({ path }) => path !== leftOut),
    );
    results.push({ id, repo, leftOut, whole, incomplete });
  });
  const repos = [...new Set(results.map(({ repo }) => repo))];
  return {
    schemaVersion: 1,
    figures: results.length > 0 ? figuresOf(results) : undefined,
    byRepo: Object.fromEntries(
      repos.map((repo) => [repo, figuresOf(results.filter((each) => each.repo === repo))]),
    ),
    results,
    problems,
  };
}
