import type { HandlerEntry } from "../answer-hook.js";
import { correctReads } from "./freshness.js";
import { record } from "./record.js";

/** The first handlers, which need no index. After most tool calls, no other has anything to do. */
export const PLAIN_HANDLERS: readonly HandlerEntry[] = [
  { on: ["start", "prompt", "tool", "stop"], handle: record },
  { on: ["start", "prompt", "tool"], handle: correctReads },
];
