import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, type } from "node:os";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { obtainClone, type SuiteRow } from "@firstread/eval";
import { readCommitTimes, selectTasks, type Workplace } from "@firstread/eval/internal";
import type { Call, Command } from "../command.js";
import { note } from "../output.js";
import { createProgress } from "../progress.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { CASES, type CaseName } from "../speed/cases.js";
import { measureColdHits } from "../speed/cold-hits.js";
import { findFirstread, findProgram } from "../speed/find-programs.js";
import { measureSizes, soak } from "../speed/footprint.js";
import { measureTimes, roundsOf } from "../speed/measure-times.js";
import { Rig } from "../speed/rig.js";
import { type SpeedReport, speedPage } from "../speed/speed-page.js";
import { checkOutSubject, enlargeSubject, type Subject } from "../speed/subject.js";
import { readSuites } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

const TIMED = Object.keys(CASES) as CaseName[];

/** The cases to run. RepoCtx is among the usual ones only where it is installed. */
function chooseCases(call: Call): { chosen: string[]; repoctx: string } {
  const name = call.value("repoctx") ?? "repoctx-mcp";
  const repoctx = findProgram(name);
  const isWanted = repoctx !== undefined || call.has("repoctx");
  const chosen = call.has("case")
    ? call.values("case")
    : TIMED.filter((each) => each !== "repoctx" || isWanted);
  if (chosen.includes("repoctx") && !repoctx)
    throw new InputError(
      "missing_program",
      `There is no ${name}. Install it with: pip install repoctx-mcp "pydantic<2.12"`,
    );
  if (TIMED.some((each) => chosen.includes(each)) && !findProgram("rg"))
    throw new InputError(
      "missing_program",
      "Times are compared with ripgrep. Install it and put rg on PATH.",
    );
  return { chosen, repoctx: repoctx ?? "" };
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

/** `firstread-bench speed`. A missed target is reported, and is no failure. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    case: { choices: [...TIMED, "soak", "hits"], summary: "What to measure (all but soak and hits)" },
    subject: { value: "OWNER/NAME", summary: "The repository, whose tasks are asked (django/django)" },
    commit: { value: "REV", summary: "Its commit (the newest base commit of its tasks)" },
    scale: { value: "N", summary: "Add the suites' other repositories, up to N times the files" },
    runs: { value: "N", summary: "Rounds of each quick case (30)" },
    "slow-runs": { value: "N", summary: "Rounds of each case that takes seconds (3)" },
    queries: { value: "N", summary: "Queries of the soak (5000)" },
    sample: { value: "N", summary: "Tasks whose first cold answer is scored by hits (30)" },
    seed: { value: "N", summary: "The seed of the tasks' order (1)" },
    firstread: { value: "FILE", summary: "The firstread.js to measure (the one built or installed)" },
    repoctx: { value: "PROGRAM", summary: "RepoCtx's MCP server (repoctx-mcp, if it is on PATH)" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const rounds = { runs: call.count("runs") ?? 30, slowRuns: call.count("slow-runs") ?? 3 };
    const [scale = 1, queries = 5000, sample = 30] = ["scale", "queries", "sample"].map((name) =>
      call.count(name),
    );
    const { chosen, repoctx } = chooseCases(call);
    if (scale > 1 && chosen.includes("hits"))
      throw new InputError(
        "bad_call",
        "The case hits asks each task at its own commit. Run it without --scale.",
      );
    const program = findFirstread(call.value("firstread"));
    const rows = readSuites(call.operands).flatMap((suite) => suite.tasks);
    const tasks = drawTasks(rows, call.value("subject") ?? "django/django", call.count("seed", 0) ?? 1);
    const repo = tasks[0]?.repo ?? "";

    const place = workplaceOf(call);
    const clone = await obtainClone(repo, place.clones);
    const scratch = realpathSync(mkdtempSync(join(place.work, "speed-")));
    process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
    note(`Checking out and indexing ${repo}`);
    const revision = call.value("commit") ?? (await newestCommit(clone, tasks));
    const original = await checkOutSubject(clone, revision, join(scratch, "tree"));
    const others = rows.flatMap((row) => (row.repo === repo ? [] : row.repo));
    const subject = scale > 1 ? await enlarge(original, others, place, scale) : original;
    const rig = new Rig({ subject, tasks, program, scratch });
    await rig.firstread(["index"]);

    const timed = TIMED.filter((name) => chosen.includes(name));
    const progress = createProgress(timed.reduce((sum, name) => sum + roundsOf(name, rounds), 0));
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
      const { step } = createProgress(queries);
      const result = await soak(rig, queries, () => step("soak"));
      report.soak = { ...result, cacheBytes: (await measureSizes(rig)).cacheBytes };
    }
    if (chosen.includes("hits")) {
      const drawn = tasks.slice(0, sample);
      const { step } = createProgress(drawn.length);
      report.coldHits = await measureColdHits(rig, drawn, place, {
        onTask: () => step("hits"),
        onProblem: ({ id }, { message }) => note(`${id}: ${message}`),
      });
    }
    progress.clear();
    publish(report, speedPage(report));
    return 0;
  },
};
