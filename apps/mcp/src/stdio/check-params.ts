import { ClientRequestSchema } from "@modelcontextprotocol/core";
import type { JSONRPCRequest } from "@modelcontextprotocol/server";
import { clip } from "../reply/limit.js";

const SERVED = /^(?:initialize|(?:tools|prompts|resources)\/(?:list|call|get|read|templates\/list))$/;

/** What is wrong with a request's parameters, in a sentence. The SDK would send its whole schema report. */
export function findParamsProblem({ method, params = {} }: JSONRPCRequest): string | undefined {
  if (!SERVED.test(method)) return undefined;
  const schema = ClientRequestSchema.options.find(({ shape }) => shape.method.value === method);
  const issue = schema?.safeParse({ method, params }).error?.issues[0];
  if (!issue) return undefined;
  const name = clip(issue.path.slice(1).join("."), 100);
  if (issue.message.endsWith("received undefined")) return `${method} needs the parameter \`${name}\`.`;
  return `Bad parameter \`${name}\` of ${method}: ${issue.message.replace(/^Invalid input: /, "")}.`;
}
