import { compileWithMemory } from "@firstread/compiler/internal/research";
import { InputError, type Plan } from "@firstread/contracts";
import { type SuiteRow, taskText } from "@firstread/eval";
import { pairedDifference, selectTasks, TASK_STYLES } from "@firstread/eval/internal";
import type { Feedback } from "@firstread/memory";
import type { Command } from "../command.js";
import { interval, points } from "../figures.js";
import type { IndexedTask } from "../indexed-tasks.js";
import { writeResult } from "../output.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../retrieval/weights.js";
import { runEachTask } from "../run-each-task.js";
import { readSuites, SELECTION_OPTIONS, selectionOf, tasksOf } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** One task's Hit@1 without feedback and with it, and how many earlier tasks there were to learn from. */
interface Replayed {
  id: string;
  repo: string;
  earlier: number;
  without: number;
  with: number;
}

/** What the hooks would record for an agent that was shown this plan and then made the real fix. */
function feedbackOf(task: SuiteRow, { targetFiles, confidence }: Plan, time: number): Feedback {
  return {
    id: task.id,
    time,
    suggested: { files: targetFiles.slice(0, 5).map(({ path }) => path), tests: [], checks: [], confidence },
    used: { read: [], edited: task.goldFiles, checks: [] },
    outcome: "passed",
  };
}

function summarize(name: string, tasks: Replayed[]) {
  const mean = (side: "with" | "without"): number =>
    tasks.reduce((sum, task) => sum + task[side], 0) / tasks.length;
  return {
    name,
    tasks: tasks.length,
    without: mean("without"),
    with: mean("with"),
    gained: tasks.filter((task) => task.with > task.without).length,
    lost: tasks.filter((task) => task.with < task.without).length,
    difference: pairedDifference(tasks.map((task) => [[task.with], [task.without]])),
  };
}

function toMarkdown(rows: ReturnType<typeof summarize>[], lifts: boolean): string {
  const lines = rows.map(({ difference, ...row }) => {
    const change = difference ? `${points(difference.value)} (${interval(difference)})` : "-";
    return `| ${[row.name, row.tasks, points(row.without), points(row.with), row.gained, row.lost, change].join(" | ")} |`;
  });
  return [
    "| Repository | Tasks | Hit@1 without | Hit@1 with | Gained | Lost | Difference (95% interval) |",
    "| --- | --: | --: | --: | --: | --: | --: |",
    ...lines,
    `\n${lifts ? "Feedback lifts Hit@1." : "No lift is shown: the interval does not lie above zero."}\n`,
  ].join("\n");
}

/** `firstread-bench feedback`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SELECTION_OPTIONS,
    style: { choices: TASK_STYLES, summary: "The whole task (the default), or its first line" },
    ...WEIGHTS_OPTIONS,
    format: { choices: ["markdown", "json"], summary: "How to print (markdown)" },
    out: { value: "FILE", summary: "Write the result here" },
  },
  async run(call) {
    if (call.has("shard"))
      throw new InputError("bad_call", "A replay needs a repository's tasks together. Split it with --only.");
    const weights = weightsOf(call);
    const suites = readSuites(call.operands);
    const style = TASK_STYLES.find((name) => name === call.value("style")) ?? "issue";
    const tasks = selectTasks(tasksOf(suites), selectionOf(call, suites));
    const learnt: { task: SuiteRow; feedback: Feedback }[] = [];
    const results: Replayed[] = [];
    const replay = async ({ task, time, index }: IndexedTask<SuiteRow>): Promise<void> => {
      // Tasks that start at one moment were open together, so neither can have taught the other.
      const feedback = learnt
        .filter((earlier) => earlier.task.repo === task.repo && earlier.feedback.time < time)
        .map((earlier) => earlier.feedback);
      const options = { weights: weights.forRepo(task.repo) };
      const { plan, withoutFeedback } = await compileWithMemory(
        index,
        taskText(task, style),
        { cards: [], feedback },
        options,
      );
      const hit = ({ targetFiles }: Plan): number =>
        Number(task.goldFiles.includes(targetFiles[0]?.path ?? ""));
      results.push({
        id: task.id,
        repo: task.repo,
        earlier: feedback.length,
        without: hit(withoutFeedback),
        with: hit(plan),
      });
      learnt.push({ task, feedback: feedbackOf(task, plan, time) });
    };
    // With `needsTrees` every commit's date is read, so each repository's tasks come oldest first.
    await runEachTask(tasks, workplaceOf(call), replay, { needsTrees: true });
    if (results.length === 0)
      throw new InputError("no_tasks", "No task could be run. See the problems above.");

    const overall = summarize("All", results);
    const repos = [...new Set(results.map(({ repo }) => repo))].map((name) =>
      summarize(
        name,
        results.filter(({ repo }) => repo === name),
      ),
    );
    const lifts = (overall.difference?.low ?? 0) > 0;
    const report = { schemaVersion: 1, style, weights: weights.description, lifts, overall, repos, results };
    const isJson = call.value("format") === "json";
    writeResult(
      call.value("out"),
      isJson ? `${JSON.stringify(report, null, 2)}\n` : toMarkdown([...repos, overall], lifts),
    );
    return 0;
  },
};
