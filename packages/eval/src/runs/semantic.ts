import { join } from "node:path";
import { compilePlan, toBoosts } from "@firstread/compiler/internal/research";
import type { SemanticSearch } from "@firstread/contracts";
import type { Boost } from "@firstread/retrieval";
import { folderName, obtainClone } from "../git/clones.js";
import type { SemanticReport } from "../pages/semantic.js";
import { describeProblem, noTasksError, type TaskInSuite } from "../suite/suites.js";
import { TASK_STYLES, taskText } from "../suite/task.js";
import { indexedTasks } from "../tasks/indexed-tasks.js";
import { withText } from "../tasks/with-text.js";
import type { Workplace } from "../tasks/workplace.js";
import type { RunWeights } from "../training/run-weights.js";

/** The work's result, and its CPU time on all threads in milliseconds. */
async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1000];
}

/** Ranks tasks with embeddings and without. `openSearch` is called once for each repository. */
export async function runSemantic(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  weights: RunWeights,
  openSearch: (vectorsFolder: string) => SemanticSearch,
): Promise<SemanticReport> {
  const report: SemanticReport = {
    schemaVersion: 1,
    model: "",
    weights: weights.description,
    warming: { passages: 0, cpuMs: 0 },
    results: [],
  };

  const progress = place.progress(tasks.length);
  let open: { repo: string; search: SemanticSearch } | undefined;
  try {
    // Not `runEachTask`: trouble with the model is every task's, and must end the run.
    for await (const { task, index } of indexedTasks(tasks, place, {
      onProblem: ({ suite }, problem) => place.note(describeProblem(suite, problem)),
    })) {
      if (open?.repo !== task.repo) {
        await open?.search.close();
        const search = openSearch(join(place.work, "vectors", folderName(task.repo)));
        open = { repo: task.repo, search };
      }
      const { search } = open;
      const source = withText(index, await obtainClone(task.repo, place.clones), task.baseCommit);
      const [warmed, warmingMs] = await timed(() => search.warm(source.index));
      report.model = warmed.model;
      report.warming.passages += warmed.embeddedPassages;
      report.warming.cpuMs += warmingMs;

      const rankIn = (files: readonly { path: string }[]): number | null =>
        files.findIndex(({ path }) => task.goldFiles.includes(path)) + 1 || null;
      for (const style of TASK_STYLES) {
        const text = taskText(task, style);
        const planned = async (boosts: Boost[]): Promise<number | null> =>
          rankIn(
            (await compilePlan(index, text, { boosts, ...weights.forRepo(task.repo) })).plan.targetFiles,
          );
        const [matches, cpuMs] = await timed(() => search.matchFiles(source.index, text));
        const closest = matches.flatMap(({ file }) => index.files[file] ?? []);
        const ranks = {
          without: await planned([]),
          with: await planned(toBoosts(index, matches)),
          alone: rankIn(closest.filter(({ role }) => role === "source")),
        };
        report.results.push({ id: task.id, repo: task.repo, style, ranks, cpuMs });
      }
      progress.step(task.repo);
    }
  } finally {
    progress.clear();
    await open?.search.close();
  }
  if (report.results.length === 0) throw noTasksError();
  return report;
}
