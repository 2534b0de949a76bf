import { InputError, LIMITS, type PlanOptions, TASK_TYPES } from "@firstread/contracts";
import { decodeText } from "@firstread/inventory";
import type { Call } from "./command.js";
import { writeErr } from "./streams.js";
import { fromWorkingFolder } from "./typed-path.js";

/** UTF-32 takes the most bytes for a task within the limit: four for each, and its byte order mark. */
const MOST_INPUT_BYTES = 4 * (LIMITS.maxTaskBytes + 1);

async function readStandardInput(): Promise<string> {
  if (process.stdin.isTTY) writeErr("Type or paste the text, then press Ctrl-D on an empty line.\n");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_INPUT_BYTES) {
      throw new InputError(
        "task_too_large",
        "The task is over 1 MB. Keep the part that describes the problem.",
      );
    }
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text !== undefined) return text;
  throw new InputError("task_not_text", "Standard input holds binary data. Pass the task as text.");
}

/** The operands as one text, or standard input for `-`. */
export async function readTask({ operands }: Call): Promise<string> {
  return operands.length === 1 && operands[0] === "-" ? readStandardInput() : operands.join(" ");
}

/** The options that say how to plan. */
export function readPlanOptions(call: Call, root: string): PlanOptions {
  return {
    mode: TASK_TYPES.find((type) => type === call.value("mode")),
    paths: call.values("path").map((path) => fromWorkingFolder(root, path)),
    // Left open without the flag, so that a review still starts from the diff.
    includeCurrentDiff: call.has("diff") || undefined,
    limit: call.count("limit"),
    debugScores: call.has("debug-scores"),
    semantic: !call.has("no-embeddings") && (call.has("semantic") || process.env.FIRSTREAD_SEMANTIC === "1"),
  };
}
