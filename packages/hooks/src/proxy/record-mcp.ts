import { describeTool } from "@firstread/agents";
import { warnOfUnknownOptions } from "@firstread/contracts";
import { appendEvents } from "@firstread/memory";
import { toolEvents } from "../tool-events.js";
import { openWorkspace } from "../workspace.js";
import { watchCalls } from "./watch-calls.js";

/** Where and under which name to record. */
export interface McpRecorderOptions {
  /** By default, the repository around the working folder. */
  repo?: string;
  /** By default, the name that the server gives itself. */
  server?: string;
  /** Told of each call that could not be recorded. */
  onError?: (error: unknown) => void;
}

/** Takes a copy of the bytes that pass between an MCP client and a server over stdio. It never throws. */
export interface McpRecorder {
  fromClient(chunk: Buffer): void;
  fromServer(chunk: Buffer): void;
}

/** Logs the tool calls of one MCP connection, as one conversation. */
export function recordMcp(options: McpRecorderOptions = {}): McpRecorder {
  warnOfUnknownOptions("recordMcp", options, { repo: true, server: true, onError: true });
  const { repo, server, onError } = options;
  const conversation = `${Date.now().toString(36)}-${process.pid}`;
  return watchCalls(server, (call) => {
    try {
      const workspace = openWorkspace(repo, repo);
      const origin = { time: Date.now(), worktree: workspace.root, client: "mcp-proxy", conversation };
      const details = toolEvents(call, describeTool(call), workspace);
      appendEvents(
        workspace.dataFolder,
        details.map((detail) => ({ ...origin, ...detail })),
      );
    } catch (error) {
      onError?.(error);
    }
  });
}
