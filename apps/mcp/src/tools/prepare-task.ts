import { type Plan, type PlanOptions, TASK_TYPES } from "@firstread/contracts";
import { renderPlan } from "@firstread/report";
import { z } from "zod";
import { renderResult } from "../reply/render.js";
import type { Request } from "../session.js";
import { defineTool, format, paths, repo } from "./tool.js";

/** The arguments that say what to plan. */
export const taskInput = z.strictObject({
  task: z
    .string()
    .describe(
      "The task in the user's own words, with any error message, stack trace or names that came with it.",
    ),
  mode: z.enum(TASK_TYPES).optional().describe("The kind of task. Detected when left out."),
  paths: paths.optional().describe("Files or folders known to matter, relative to the root."),
  includeCurrentDiff: z
    .boolean()
    .optional()
    .describe("Keep files with uncommitted changes among the targets."),
  semantic: z.boolean().optional().describe("Also match by meaning, if local embeddings are installed."),
  format,
  repo,
});

/** The engine's options for these arguments. */
export function planOptions(args: z.infer<typeof taskInput>): PlanOptions {
  const { mode, paths, includeCurrentDiff, semantic = process.env.FIRSTREAD_SEMANTIC === "1" } = args;
  return { mode, paths, includeCurrentDiff, semantic };
}

/** Plans a task, and remembers it so that its packs can be read as resources. */
export async function makePlan(task: string, options: PlanOptions, request: Request): Promise<Plan> {
  const { repo, call, session } = request;
  const plan = await repo.plan(task, { ...options, ...call });
  session.tasks.set(plan.taskId, { root: repo.root, task, options });
  return plan;
}

/** `prepare_task` */
export const prepareTask = defineTool({
  name: "prepare_task",
  title: "Plan a task",
  description:
    "Call this first, before you grep or open files, whenever you start a coding task: a bug, feature, " +
    "refactor, review, test or a question about the code. Returns the files to read first with their " +
    "relevant definitions and line ranges, related tests, project rules, and the commands that validate " +
    "the change. It is local and fast, and returns no source, so read the files that it names.",
  input: taskInput,
  async run(args, request) {
    const plan = await makePlan(args.task, planOptions(args), request);
    return renderResult(plan, renderPlan, args.format, request);
  },
});
