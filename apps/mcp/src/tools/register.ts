import {
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Connection } from "../connection.js";
import { clip } from "../reply/limit.js";
import { callTool } from "./call-tool.js";
import { checkChange } from "./check-change.js";
import { getPack } from "./get-pack.js";
import { callHookTool, HOOK_TOOL } from "./hook.js";
import { prepareTask } from "./prepare-task.js";
import { currentDiff, overview, related, relatedTests, search } from "./queries.js";
import { taskContext } from "./task-context.js";
import type { Tool } from "./tool.js";

const TOOLS = [prepareTask, getPack, search, related, relatedTests, currentDiff, checkChange, overview];

function describeTool({ name, title, description, input }: Tool): ListedTool {
  // Every word of a schema is in each of the model's requests, and some providers refuse `$schema`.
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, {
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as ListedTool["inputSchema"],
    annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    // Claude Code otherwise hides a tool until the model searches for it.
    ...(name === prepareTask.name && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}

/** Offers the tools. A spare server lists none, and only runs hooks. */
export function registerTools(server: Server, connection: Connection, isSpare: boolean): void {
  const tools = connection.session.options.compat === "repoctx" ? [...TOOLS, taskContext] : TOOLS;
  server.setRequestHandler("tools/list", () => ({ tools: isSpare ? [] : tools.map(describeTool) }));
  server.setRequestHandler("tools/call", ({ params }, extra) => {
    const args = params.arguments ?? {};
    if (params.name === HOOK_TOOL) return callHookTool(args, connection.session, extra.mcpReq.signal);
    const tool = tools.find(({ name }) => name === params.name);
    if (tool) return connection.rootsQuestion(args.repo, extra) ?? callTool(tool, args, connection, extra);
    const names = tools.map(({ name }) => name).join(", ");
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no tool ${clip(params.name, 100)}. Use one of ${names}.`,
    );
  });
}
