// What the hooks have seen of one model context: paths and turns, never words. It lies in the folder that a
// compaction removes.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type HookContext, TOLD_FOLDER } from "../context.js";

/** A turn began, or a file was read, edited, or named by us. */
export type Step =
  | [kind: "prompt"]
  | [kind: "read" | "edit" | "said", path: string, firstLine?: number | null, lastLine?: number | null];

const TRAIL_FILE = "trail";

/** Appends in one write, so that hooks of parallel tool calls do not mix their lines. */
export function extendTrail({ stateFolder }: HookContext, steps: readonly Step[]): void {
  if (steps.length === 0) return;
  const folder = join(stateFolder(), TOLD_FOLDER);
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, TRAIL_FILE), steps.map((step) => `${JSON.stringify(step)}\n`).join(""));
}

export function readTrail({ stateFolder }: HookContext): Step[] {
  try {
    const lines = readFileSync(join(stateFolder(), TOLD_FOLDER, TRAIL_FILE), "utf8").split("\n");
    return lines.filter((line) => line.endsWith("]")).map((line) => JSON.parse(line));
  } catch {
    return [];
  }
}
