import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digestOfRun } from "../digest.js";
import type { TaskResult } from "../measure/measure-task.js";

/** The finished tasks of a run that was cut short. */
export interface Journal {
  /** For each finished task, its result in every style. */
  done: TaskResult[][];
  add(results: TaskResult[]): void;
  /** Call once the report is safe, so that the next run measures anew. */
  discard(): void;
}

function parseEntry(line: string): TaskResult[][] {
  try {
    return [JSON.parse(line)];
  } catch {
    // The last line may have been cut off. Its task is run again.
    return [];
  }
}

/** Opens the journal of a run. Another build, or any other `settings`, has another journal. */
export function openJournal(work: string, settings: unknown): Journal {
  const path = join(work, "runs", `${digestOfRun(settings)}.jsonl`);
  mkdirSync(join(work, "runs"), { recursive: true });
  const entries = existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseEntry) : [];
  return {
    // Two identical runs at once write each task twice.
    done: [...new Map(entries.map((entry) => [`${entry[0]?.suite}\0${entry[0]?.id}`, entry])).values()],
    add: (results) => appendFileSync(path, `\n${JSON.stringify(results)}`),
    discard: () => rmSync(path, { force: true }),
  };
}
