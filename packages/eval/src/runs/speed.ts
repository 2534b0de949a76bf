import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, type } from "node:os";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { obtainClone, readCommitTimes } from "../git/clones.js";
import type { SpeedReport } from "../pages/speed.js";
import { CASES, type CaseName } from "../speed/cases.js";
import { measureColdHits } from "../speed/cold-hits.js";
import { measureSizes, soak } from "../speed/footprint.js";
import { measureTimes, roundsOf } from "../speed/measure-times.js";
import { Rig } from "../speed/rig.js";
import { checkOutSubject, enlargeSubject, type Subject } from "../speed/subject.js";
import { selectTasks } from "../suite/select.js";
import type { SuiteRow } from "../suite/task.js";
import type { Workplace } from "../tasks/workplace.js";

/** The cases that are compared with a scan. */
export const TIMED_CASES = Object.keys(CASES) as CaseName[];

/** What to measure, and on what. */
interface SpeedOptions {
  /** Timed cases, `soak` and `hits`. */
  chosen: readonly string[];
  subject: string;
  commit: string | undefined;
  seed: number;
  scale: number;
  rounds: { runs: number; slowRuns: number };
  queries: number;
  sample: number;
  /** The built `firstread`, and RepoCtx's server. */
  program: string;
  repoctx: string;
}

/** The repository's tasks in a random order, which the seed fixes, so that any first few are a fair sample. */
function drawTasks(rows: readonly SuiteRow[], repo: string, seed: number): SuiteRow[] {
  const tasks = selectTasks(rows, { repos: [repo], sample: { size: rows.length, seed } });
  if (tasks.length > 0) return tasks;
  throw new InputError("no_tasks", `No task is from ${JSON.stringify(repo)}. Give --subject a row's "repo".`);
}

async function newestCommit(clone: string, tasks: readonly SuiteRow[]): Promise<string> {
  const commits = tasks.map(({ baseCommit }) => baseCommit);
  return [...(await readCommitTimes(clone, commits))].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "HEAD";
}

async function enlarge(subject: Subject, repos: string[], place: Workplace, scale: number): Promise<Subject> {
  const clones = new Map<string, string>();
  for (const repo of [...new Set(repos)].sort()) clones.set(repo, await obtainClone(repo, place.clones));
  return enlargeSubject(subject, clones, scale);
}

/** Times the built program on one repository of the rows. */
export async function runSpeed(
  rows: readonly SuiteRow[],
  place: Workplace,
  options: SpeedOptions,
): Promise<SpeedReport> {
  const { chosen, scale, rounds, queries, sample, program, repoctx } = options;
  const tasks = drawTasks(rows, options.subject, options.seed);
  const repo = tasks[0]?.repo ?? "";

  const clone = await obtainClone(repo, place.clones);
  const scratch = realpathSync(mkdtempSync(join(place.work, "speed-")));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  place.note(`Checking out and indexing ${repo}`);
  const revision = options.commit ?? (await newestCommit(clone, tasks));
  const original = await checkOutSubject(clone, revision, join(scratch, "tree"));
  const others = rows.flatMap((row) => (row.repo === repo ? [] : row.repo));
  const subject = scale > 1 ? await enlarge(original, others, place, scale) : original;
  const rig = new Rig({ subject, tasks, program, scratch });
  await rig.firstread(["index"]);

  const timed = TIMED_CASES.filter((name) => chosen.includes(name));
  const progress = place.progress(timed.reduce((sum, name) => sum + roundsOf(name, rounds), 0));
  const processor = cpus()[0]?.model ?? "an unknown processor";
  const sizes = await measureSizes(rig);
  const cases = await measureTimes(rig, timed, { ...rounds, repoctx, onRound: progress.step });
  const report: SpeedReport = {
    machine: {
      processor,
      cores: availableParallelism(),
      system: type(),
      node: process.versions.node,
      load: loadavg()[1] ?? 0,
    },
    subject: { repo, commit: original.head, scale, tasks: tasks.length },
    sizes,
    cases,
  };
  if (chosen.includes("soak")) {
    const { step } = place.progress(queries);
    const result = await soak(rig, queries, () => step("soak"));
    report.soak = { ...result, cacheBytes: (await measureSizes(rig)).cacheBytes };
  }
  if (chosen.includes("hits")) {
    const drawn = tasks.slice(0, sample);
    const { step } = place.progress(drawn.length);
    report.coldHits = await measureColdHits(rig, drawn, place, {
      onTask: () => step("hits"),
      onProblem: ({ id }, { message }) => place.note(`${id}: ${message}`),
    });
  }
  progress.clear();
  return report;
}
