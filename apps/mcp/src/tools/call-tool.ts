import { closeMatches, isInputError } from "@firstread/contracts";
import { printable } from "@firstread/report";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type * as z from "zod";
import type { Connection, Extra } from "../connection.js";
import { describeFailure } from "../reply/failure.js";
import { clip } from "../reply/limit.js";
import type { Tool } from "./tool.js";

/** Gemini CLI adds this to every tool's schema. */
const CLIENT_ARGUMENTS = new Set(["wait_for_previous"]);

/** Which arguments the engine's refusals are about, by their codes. */
const BLAME: [code: RegExp, names: string[]][] = [
  [/folder|root_too_broad|no_repository/, ["repo"]],
  [/relate/, ["path", "symbol"]],
  [/task/, ["task"]],
  [/query/, ["query"]],
  [/path/, ["paths", "path"]],
  [/symbol/, ["symbol"]],
  [/budget/, ["budget"]],
  [/part/, ["part"]],
];

function refusal(message: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text: printable(clip(message, 600)) }] };
}

function describeIssue(tool: Tool, issue: z.core.$ZodIssue, args: Record<string, unknown>): string {
  const known = Object.keys(tool.input.shape);
  if (issue.code === "unrecognized_keys") {
    const [name = ""] = issue.keys;
    const [match] = closeMatches(name.slice(0, 100), known);
    const advice = match ? `Did you mean \`${match}\`?` : `${tool.name} takes ${known.join(", ")}.`;
    return `Unknown argument \`${name}\`. ${advice}`;
  }
  const name = String(issue.path[0]);
  if (args[name] === undefined) return `Missing argument \`${name}\`.`;
  return `Bad argument \`${name}\`: ${issue.message.replace(/^Invalid (?:input|option): /, "")}.`;
}

/** Models that must fill in every field say "not given" with null or an empty string. */
function givenArguments(tool: Tool, args: Record<string, unknown>): Record<string, unknown> {
  const isOptional = (name: string): boolean =>
    Object.hasOwn(tool.input.shape, name) && tool.input.shape[name].safeParse(undefined).success;
  return Object.fromEntries(
    Object.entries(args).filter(
      ([name, value]) => !CLIENT_ARGUMENTS.has(name) && value !== null && !(value === "" && isOptional(name)),
    ),
  );
}

/** Runs a tool. Whatever goes wrong is a tool error, which the model sees and can act on. */
export async function callTool(
  tool: Tool,
  rawArguments: Record<string, unknown>,
  connection: Connection,
  extra: Extra,
): Promise<CallToolResult> {
  const given = givenArguments(tool, rawArguments);
  const { data: args, error } = tool.input.safeParse(given);
  if (error) {
    const problems = error.issues.slice(0, 3).map((issue) => describeIssue(tool, issue, given));
    return refusal([...new Set(problems)].join(" "));
  }
  try {
    const place = { repo: args.repo, paths: args.paths ?? (args.path ? [args.path] : []) };
    const text = await connection.run(place, extra, (request) => tool.run(args, request));
    return { content: [{ type: "text", text }] };
  } catch (failure) {
    if (extra.mcpReq.signal.aborted) throw failure;
    const blamed = isInputError(failure) ? BLAME.find(([code]) => code.test(failure.code))?.[1] : undefined;
    const names = blamed?.filter((name) => name in tool.input.shape).map((name) => `\`${name}\``) ?? [];
    const lead = names.length > 0 ? `Bad argument ${names.join(" or ")}: ` : "";
    return refusal(lead + describeFailure(failure));
  }
}
