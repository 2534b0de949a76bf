import type { HookEventKind } from "@firstread/agents";
import type { Handler } from "../context.js";
import { helpSearch } from "./after-search.js";
import { checkEdit } from "./check-edit.js";
import { checkAtStop } from "./check-stop.js";
import { learnFromTurn } from "./feedback.js";
import { correctReads } from "./freshness.js";
import { record } from "./record.js";
import { noteBaseline } from "./rules-baseline.js";
import { prepareSession } from "./start.js";
import { briefSubagent } from "./subagent.js";
import { suggest } from "./suggest.js";

/** A handler and the events that it runs on. */
export interface HandlerEntry {
  on: readonly HookEventKind[];
  handle: Handler;
}

/** In running order. Earlier handlers have first claim on the reply's room and on the time. */
export const HANDLERS: readonly HandlerEntry[] = [
  { on: ["start", "prompt", "tool", "stop"], handle: record },
  { on: ["start", "prompt", "tool"], handle: correctReads },
  { on: ["start"], handle: prepareSession },
  { on: ["start"], handle: briefSubagent },
  { on: ["prompt"], handle: suggest },
  { on: ["tool"], handle: checkEdit },
  { on: ["tool"], handle: helpSearch },
  { on: ["prompt"], handle: noteBaseline },
  { on: ["stop"], handle: learnFromTurn },
  { on: ["stop"], handle: checkAtStop },
];
