import { serve } from "@firstread/mcp";
import type { Call } from "../command.js";

/** `firstread mcp` */
export function run(call: Call): Promise<number> {
  return serve({
    repo: call.value("repo"),
    compat: call.value("compat"),
    maxReplyBytes: call.count("max-reply-bytes"),
    plugin: call.has("plugin"),
  });
}
