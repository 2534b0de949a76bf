import type { HandlerEntry } from "../answer-hook.js";
import { helpSearch } from "./after-search.js";
import { checkEdit } from "./check-edit.js";
import { checkAtStop } from "./check-stop.js";
import { learnFromTurn } from "./feedback.js";
import { PLAIN_HANDLERS } from "./plain.js";
import { noteBaseline } from "./rules-baseline.js";
import { prepareSession } from "./start.js";
import { briefSubagent } from "./subagent.js";
import { suggest } from "./suggest.js";

/** In running order. Earlier handlers have first claim on the reply's room and on the time. */
export const HANDLERS: readonly HandlerEntry[] = [
  ...PLAIN_HANDLERS,
  { on: ["start"], handle: prepareSession },
  { on: ["start"], handle: briefSubagent },
  { on: ["prompt"], handle: suggest },
  { on: ["tool"], handle: checkEdit },
  { on: ["tool"], handle: helpSearch },
  { on: ["prompt"], handle: noteBaseline },
  { on: ["stop"], handle: learnFromTurn },
  { on: ["stop"], handle: checkAtStop },
];
