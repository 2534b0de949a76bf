import { type Plan, type PlanOptions, TASK_TYPES } from "@firstread/contracts";
import { renderPlan } from "@firstread/report";
import * as z from "zod";
import { renderResult } from "../reply/render.js";
import type { Request } from "../session.js";
import { defineTool, format, paths, repo } from "./tool.js";

/** The arguments that say what to plan. */
export const taskInput = z.strictObject({
  task: z.string(),
  mode: z.enum(TASK_TYPES).optional(),
  paths: paths.optional(),
  includeCurrentDiff: z.boolean().optional(),
  semantic: z.boolean().optional(),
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
    "For a task, in the user's words: the files and line ranges to read first, related tests, project rules and the commands that validate a change. `paths` are files known to matter. No source.",
  input: taskInput,
  async run(args, request) {
    const plan = await makePlan(args.task, planOptions(args), request);
    return renderResult(plan, renderPlan, args.format, request);
  },
});
