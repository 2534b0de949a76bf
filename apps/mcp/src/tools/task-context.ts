import type { ContextCandidate, Plan } from "@firstread/contracts";
import { renderPlan } from "@firstread/report";
import * as z from "zod";
import { fitResult } from "../reply/fit.js";
import { makePlan, taskInput } from "./prepare-task.js";
import { defineTool, repo } from "./tool.js";

/** A list without probabilities is scored by rank. */
function toItems(candidates: (ContextCandidate & { confidence?: number })[]): object[] {
  return candidates.map(({ path, reasons, confidence }, rank) => ({
    path,
    reason: reasons.map(({ text }) => text).join("; "),
    score: confidence ?? Math.round(1000 / (rank + 2)) / 1000,
  }));
}

function toTaskContext(plan: Plan): string {
  const { targetFiles, docs, relatedTests, neighbors, diagnostics } = plan;
  const counts = `Files: ${targetFiles.length}, docs: ${docs.length}, tests: ${relatedTests.length}, neighbours: ${neighbors.length}.`;
  const warnings = diagnostics.filter(({ severity }) => severity !== "info").map(({ message }) => message);
  const lead = targetFiles[0] ? `Start with ${targetFiles[0].path}.` : "Nothing matches this task.";
  return JSON.stringify({
    summary: [lead, counts, ...warnings].join(" "),
    relevant_docs: toItems(docs),
    relevant_files: toItems(targetFiles),
    related_tests: toItems(relatedTests),
    graph_neighbors: toItems(neighbors),
    context_markdown: renderPlan(plan, { format: "markdown" }),
  });
}

/** `get_task_context`, for set-ups whose instructions were written for RepoCtx. */
export const taskContext = defineTool({
  name: "get_task_context",
  title: "Get a task's context",
  description:
    "Call this first for a coding task. Returns JSON with the relevant files, docs, tests and import " +
    "neighbours, and the same as Markdown. It is prepare_task in another shape, so call only one of them.",
  input: z.strictObject({ task: taskInput.shape.task, repo }),
  run: async ({ task }, request) =>
    fitResult(await makePlan(task, {}, request), toTaskContext, request.maxBytes),
});
