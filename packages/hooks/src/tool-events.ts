import { statSync } from "node:fs";
import { join } from "node:path";
import type { ToolCall, ToolUse } from "@firstread/agents";
import type { EventDetail } from "@firstread/memory";
import type { Workspace } from "./workspace.js";

/** One line can name any number of programs and files; the log takes this many of each. */
const MAX_EACH = 50;
const LONGEST_NAME = 256;

/**
 * The source-free events for a tool call. A word from a command line becomes a path only if it names
 * something that is in the working tree, so that a secret or a pattern is never stored as one.
 */
export function toolEvents(call: ToolCall, use: ToolUse, { root, relativePath }: Workspace): EventDetail[] {
  const tool = call.name.slice(0, LONGEST_NAME);
  const existing = (given: string, kind: "file" | "any"): string | undefined => {
    try {
      const path = relativePath(given);
      const stats = path === undefined ? undefined : statSync(join(root, path), { throwIfNoEntry: false });
      return stats && (kind === "any" || stats.isFile()) ? path : undefined;
    } catch {
      return undefined;
    }
  };

  const events: EventDetail[] = [];
  if (use.mcp) {
    const server = use.mcp.server?.slice(0, LONGEST_NAME);
    events.push({ type: "mcp", server, tool: use.mcp.tool.slice(0, LONGEST_NAME), failed: call.failed });
  }
  for (const { summary, exitCode, operands } of use.commands.slice(0, MAX_EACH)) {
    const isCheck = ["test", "lint", "format", "typecheck", "build", "run"].includes(summary.class);
    const paths = isCheck
      ? operands.slice(0, MAX_EACH).flatMap((operand) => existing(operand, "any") ?? [])
      : [];
    events.push({ type: "command", ...summary, exitCode, paths: paths.length > 0 ? paths : undefined });
  }
  for (const { path: given, startLine, endLine } of use.reads.slice(0, MAX_EACH)) {
    const path = existing(given, "file");
    if (path !== undefined) events.push({ type: "read", tool, path, startLine, endLine });
  }
  for (const { path: given, change } of use.edits.slice(0, MAX_EACH)) {
    // An edit tool's deletion is certain, while `rm -f` takes any word.
    const path =
      change === "delete"
        ? use.commands.length === 0
          ? relativePath(given)
          : undefined
        : existing(given, "file");
    if (path !== undefined) events.push({ type: "edit", tool, path, change });
  }
  return events.length > 0 ? events : [{ type: "tool", tool, failed: call.failed }];
}
