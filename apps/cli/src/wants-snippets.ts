import type { Call } from "./command.js";

/** Whether to show lines of source. JSON may be logged, so it has them only on request. */
export function wantsSnippets(call: Call): boolean {
  return call.has("snippets") || (!call.has("no-snippets") && call.value("format") !== "json");
}
