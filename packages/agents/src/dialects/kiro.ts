import { type Fields, textOf } from "../tools/fields.js";
import { claudeShaped } from "./claude-family.js";
import type { Dialect } from "./dialect.js";

// The form of a tool's result is not documented, so what a read showed is taken from the disk.
const shaped = claudeShaped("kiro", () => ({}));

/** Kiro's CLI begins an event's name with a small letter, and has its own name for the start. */
function nameOf({ hook_event_name }: Fields): string | undefined {
  const name = textOf(hook_event_name);
  return name === "agentSpawn" ? "SessionStart" : name?.replace(/^./, (first) => first.toUpperCase());
}

/** Kiro. It gives the model whatever a hook prints. */
export const kiro: Dialect = {
  contextOn: ["start", "prompt"],
  sendsBack: false,
  nameOf,
  parse: (payload) => shaped.parse({ ...payload, hook_event_name: nameOf(payload) }),
  format: ({ context }) => context,
};
