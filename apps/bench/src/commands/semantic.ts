import { join } from "node:path";
import { compilePlan, toBoosts } from "@firstread/compiler/internal/research";
import { InputError, type SemanticSearch } from "@firstread/contracts";
import { openSemanticSearch } from "@firstread/embeddings";
import { obtainClone, taskText } from "@firstread/eval";
import { folderName, selectTasks, TASK_STYLES } from "@firstread/eval/internal";
import type { Boost } from "@firstread/retrieval";
import { stateFolders } from "@firstread/store";
import type { Command } from "../command.js";
import { indexedTasks } from "../indexed-tasks.js";
import { withText } from "../pack/with-text.js";
import { createProgress } from "../progress.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../retrieval/weights.js";
import { type SemanticReport, semanticPage } from "../semantic-page.js";
import { noteProblem, readSuites, SAMPLE_OPTIONS, selectionOf, tasksOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** The work's result, and its CPU time on all threads in milliseconds. */
async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1000];
}

/** `firstread-bench semantic`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SAMPLE_OPTIONS,
    model: { value: "NAME|FOLDER", summary: "The ONNX model; one that is missing is downloaded" },
    ...WEIGHTS_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const weights = weightsOf(call);
    const suites = readSuites(call.operands);
    const tasks = selectTasks(tasksOf(suites), selectionOf(call, suites));
    const place = workplaceOf(call);
    const report: SemanticReport = {
      schemaVersion: 1,
      model: "",
      weights: weights.description,
      warming: { passages: 0, cpuMs: 0 },
      results: [],
    };

    const progress = createProgress(tasks.length);
    let open: { repo: string; search: SemanticSearch } | undefined;
    try {
      // Not `runEachTask`: trouble with the model is every task's, and must end the run.
      for await (const { task, index } of indexedTasks(tasks, place, {
        onProblem: ({ suite }, problem) => noteProblem(suite, problem),
      })) {
        if (open?.repo !== task.repo) {
          await open?.search.close();
          const search = openSemanticSearch({
            vectorsFolder: join(place.work, "vectors", folderName(task.repo)),
            modelsFolder: join(stateFolders().cache, "models"),
            model: call.value("model"),
          });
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
              (await compilePlan(index, text, { boosts, weights: weights.forRepo(task.repo) })).plan
                .targetFiles,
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
    if (report.results.length === 0)
      throw new InputError("no_tasks", "No task could be run. See the problems above.");
    publish(report, semanticPage(report));
    return 0;
  },
};
