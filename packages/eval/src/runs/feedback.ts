import { compileWithMemory } from "@firstread/compiler/internal/research";
import type { Plan } from "@firstread/contracts";
import type { Feedback } from "@firstread/memory";
import { pairedDifference } from "../metrics/estimate.js";
import { noTasksError, type TaskInSuite } from "../suite/suites.js";
import { type SuiteRow, type TaskStyle, taskText } from "../suite/task.js";
import type { IndexedTask } from "../tasks/indexed-tasks.js";
import { runEachTask } from "../tasks/run-each-task.js";
import type { Workplace } from "../tasks/workplace.js";
import type { RunWeights } from "../training/run-weights.js";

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

/** Whether feedback lifted Hit@1, overall and in each repository. */
export type FeedbackReport = Awaited<ReturnType<typeof runFeedback>>;

/** Replays tasks in time order, each with the feedback of those before it and without. */
export async function runFeedback(
  tasks: readonly TaskInSuite[],
  place: Workplace,
  weights: RunWeights,
  style: TaskStyle,
) {
  const learnt: { task: SuiteRow; feedback: Feedback }[] = [];
  const results: Replayed[] = [];
  const replay = async ({ task, time, index }: IndexedTask<SuiteRow>): Promise<void> => {
    // Tasks that start at one moment were open together, so neither can have taught the other.
    const feedback = learnt
      .filter((earlier) => earlier.task.repo === task.repo && earlier.feedback.time < time)
      .map((earlier) => earlier.feedback);
    const { plan, withoutFeedback } = await compileWithMemory(
      index,
      taskText(task, style),
      { cards: [], feedback },
      weights.forRepo(task.repo),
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
  await runEachTask(tasks, place, replay, { needsTrees: true });
  if (results.length === 0) throw noTasksError();

  const overall = summarize("All", results);
  const repos = [...new Set(results.map(({ repo }) => repo))].map((name) =>
    summarize(
      name,
      results.filter(({ repo }) => repo === name),
    ),
  );
  const lifts = (overall.difference?.low ?? 0) > 0;
  return { schemaVersion: 1, style, weights: weights.description, lifts, overall, repos, results };
}
