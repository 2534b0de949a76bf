// Pi, OpenCode and Amp have no command hooks. Our extension and plugins pass their events on in Claude Code's shape.
import { contentText, integerOf } from "../tools/fields.js";
import { claudeShaped } from "./claude-family.js";
import type { Dialect } from "./dialect.js";

function bridged(client: "pi" | "opencode" | "amp"): Dialect {
  return {
    ...claudeShaped(client, (payload) => ({
      output: contentText(payload.tool_response),
      failed: payload.is_error === true || undefined,
      exitCode: integerOf(payload.exit_code),
    })),
    contextOn: ["prompt", "tool"],
    format: (reply) => (reply.context || reply.message || reply.sendBack ? reply : undefined),
  };
}

/** Pi, through our extension. */
export const pi = bridged("pi");

/** OpenCode, through our plugin. */
export const opencode = bridged("opencode");

/** Amp, through our plugin. The form of a tool's result is not documented, so nothing is added to one. */
export const amp: Dialect = { ...bridged("amp"), contextOn: ["prompt"] };
