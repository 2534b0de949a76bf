import { TASK_TYPES } from "@firstread/contracts";
import type { Option } from "../command.js";

/** `--format`, for the commands that print a result. */
export const format: Option = {
  choices: ["text", "markdown", "json"],
  summary: "How to print (default: text)",
};

/** `--limit`, for a list of `what`. */
export const limit = (what: string): Option => ({ value: "N", summary: `How many ${what} (default: 10)` });

/** For the commands that rank. */
export const semanticOptions: Record<string, Option> = {
  semantic: { summary: "Also match by meaning; needs `embeddings warm`" },
  "no-embeddings": { summary: "Match by words only, whatever --semantic or FIRSTREAD_SEMANTIC say" },
};

/** For the commands that plan a task. */
export const taskOptions: Record<string, Option> = {
  mode: { choices: TASK_TYPES, summary: "The kind of task (default: detected)" },
  path: { value: "PATH", repeats: true, summary: "A file or folder that must be among the targets" },
  diff: { summary: "Keep the files with uncommitted changes among the targets" },
  limit: limit("target files"),
  "debug-scores": { summary: "Show what each signal added to each score" },
  ...semanticOptions,
};
