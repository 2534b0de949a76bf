import { isMachineNotice } from "../machine-notice.js";
import type { Entry } from "./records.js";
import { readTranscript } from "./transcript.js";

const PLAN_TOOL = /^exit_?plan_?mode$/i;

/** A transcript without the client's own notices and the calls that were refused. An accepted plan is a reply. */
export function whatHappened(transcript: string | undefined): Entry[] {
  const entries = readTranscript(transcript);
  const refused = new Set(entries.flatMap((entry) => (entry.kind === "refusal" ? entry.callId : [])));
  return entries.flatMap((entry): Entry | [] => {
    if (entry.kind === "prompt") return isMachineNotice(entry.text) ? [] : entry;
    if (entry.kind !== "call") return entry;
    if (refused.has(entry.call.id ?? "")) return [];
    const { plan } = (entry.call.input ?? {}) as { plan?: unknown };
    return PLAN_TOOL.test(entry.call.name) && typeof plan === "string"
      ? { kind: "reply", text: plan, isPlan: true }
      : entry;
  });
}
