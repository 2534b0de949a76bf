import { resolveRoot } from "@firstread/inventory";
import type { Status } from "../protocol.js";
import { ask } from "./ask.js";

/** Who answers for a working tree: a resident, or each caller by itself, for the reason given. */
export type ResidentState = ({ isRunning: true } & Status) | { isRunning: false; reason: string };

/** Asks whether a resident would answer this process about a working tree. */
export async function findResident(folder: string): Promise<ResidentState> {
  const outcome = await ask(resolveRoot(folder), { kind: "status" });
  if ("answer" in outcome) return { isRunning: true, ...(outcome.answer as Status) };
  return { isRunning: false, reason: "declined" in outcome ? outcome.declined : outcome.refusal.message };
}
