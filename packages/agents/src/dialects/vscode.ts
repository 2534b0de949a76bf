import { type Fields, textOf } from "../tools/fields.js";
import { claudeShaped } from "./claude-family.js";
import type { Dialect } from "./dialect.js";

// The form of a tool's result is not documented, so what a read showed is taken from the disk.
const shaped = claudeShaped("vscode", () => ({}));

/** Some releases name these two fields in camel case. */
const inSnakeCase = (payload: Fields): Fields => ({
  ...payload,
  hook_event_name: textOf(payload.hook_event_name, payload.hookEventName),
  session_id: textOf(payload.session_id, payload.sessionId),
});

/** VS Code's agent. */
export const vscode: Dialect = {
  contextOn: ["start", "tool"],
  sendsBack: true,
  nameOf: (payload) => shaped.nameOf(inSnakeCase(payload)),
  parse: (payload) => shaped.parse(inSnakeCase(payload)),
  format: ({ context, message, sendBack }, hookEventName) =>
    sendBack
      ? {
          systemMessage: message || undefined,
          hookSpecificOutput: { hookEventName, decision: "block", reason: sendBack },
        }
      : shaped.format({ context, message }, hookEventName),
};
