import type { Handler } from "../context.js";
import { extendTrail, type Step } from "../conversation/trail.js";
import { toolEvents } from "../tool-events.js";

/** Writes the event to the log, and to the conversation's trail. */
export const record: Handler = (context) => {
  const { event, use } = context;
  const events =
    event.kind !== "tool" ? [{ type: event.kind }] : use ? toolEvents(event.call, use, context) : [];
  context.record(...events);
  extendTrail(
    context,
    events.flatMap((each): Step[] => {
      if (each.type === "read") return [["read", each.path, each.startLine, each.endLine]];
      if (each.type === "edit") return [["edit", each.path]];
      return each.type === "prompt" ? [["prompt"]] : [];
    }),
  );
};
