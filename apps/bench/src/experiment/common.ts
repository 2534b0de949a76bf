import { join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "@firstread/contracts";
import { type Experiment, openExperiment } from "@firstread/eval/internal";
import { stateFolders } from "@firstread/store";
import type { Call, Option } from "../command.js";

/** The option of every command that works on an experiment. */
export const SESSION_OPTION: Record<string, Option> = {
  "session-id": { value: "ID", summary: "The experiment, as its start printed it (required)" },
};

/** Experiments hold the user's work, so they are data and not cache. */
export function experimentsFolder(): string {
  return join(stateFolders().data, "experiments");
}

/** The experiment that `--session-id` names. */
export function experimentOf(call: Call): Experiment {
  const id = call.value("session-id");
  if (id === undefined)
    throw new InputError("bad_call", 'Give --session-id. "firstread-bench experiment list" shows the ids.');
  return openExperiment(experimentsFolder(), id.trim());
}

/** Lends a way to ask on standard error. An answer is undefined once the input has ended. */
export async function withQuestions<Result>(
  use: (ask: (question: string) => Promise<string | undefined>) => Promise<Result>,
): Promise<Result> {
  let lines: { close(): void; next(): Promise<IteratorResult<string, undefined>> } | undefined;
  try {
    return await use(async (question) => {
      if (!lines) {
        const reader = createInterface({ input: process.stdin });
        const iterator = reader[Symbol.asyncIterator]();
        lines = { close: () => reader.close(), next: () => iterator.next() };
      }
      process.stderr.write(`${question} `);
      const { value } = await lines.next();
      if (!process.stdin.isTTY || value === undefined) process.stderr.write("\n");
      return value;
    });
  } finally {
    lines?.close();
  }
}
