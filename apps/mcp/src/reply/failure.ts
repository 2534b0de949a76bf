import { isInputError } from "@firstread/contracts";
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { log } from "../stdio/output.js";
import { clip } from "./limit.js";

/** One line for the client. An unexpected error is also logged. */
export function describeFailure(error: unknown): string {
  if (isInputError(error)) return error.message;
  const cause = error instanceof Error ? error.message : String(error);
  log(cause);
  if (process.env.FIRSTREAD_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return `Firstread failed: ${cause.replace(/\.$/, "")}. Use your own search tools for now; \`firstread doctor\` may find the cause.`;
}

/** The error for a request that, unlike a tool call, has no way to fail within its result. */
export function protocolError(error: unknown): ProtocolError {
  const code = isInputError(error) ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
  return new ProtocolError(code, clip(describeFailure(error), 600));
}
