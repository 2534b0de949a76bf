import { InputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { expandFolder } from "./choose-root.js";
import { createServer } from "./server.js";
import { type ServeOptions, Session } from "./session.js";
import { claimStdout, log } from "./stdio/output.js";
import { LineTransport } from "./stdio/transport.js";
import { untilClientIsGone } from "./stdio/until-gone.js";

/** Below this, a reply has no room for both its content and the note on how to get the rest. */
const LEAST_REPLY_BYTES = 4000;

function checkOptions({ repo, compat, maxReplyBytes, plugin }: ServeOptions): ServeOptions {
  if (compat !== undefined && compat !== "repoctx") {
    throw new InputError("bad_compat", `--compat cannot be ${JSON.stringify(compat)}. Use repoctx.`);
  }
  if (
    maxReplyBytes !== undefined &&
    !(Number.isInteger(maxReplyBytes) && maxReplyBytes >= LEAST_REPLY_BYTES)
  ) {
    throw new InputError("bad_usage", `--max-reply-bytes needs a whole number from ${LEAST_REPLY_BYTES} up.`);
  }
  return {
    repo: repo === undefined ? undefined : resolveRoot(expandFolder(repo)),
    compat,
    maxReplyBytes,
    plugin,
  };
}

/** Serves MCP on standard input and output, and ends the process when the client has gone. */
export async function serve(options: ServeOptions): Promise<never> {
  const session = new Session(checkOptions(options));
  const transport = new LineTransport(process.stdin, claimStdout());
  const onerror = (error: Error): void => log(error.message);
  if (process.stdin.isTTY) log("waiting for an MCP client on standard input. Ctrl-D ends it.");

  const gone = untilClientIsGone(transport);
  // The client's first message chooses between the handshake and revision 2026-07-28.
  serveStdio(({ era }) => Object.assign(createServer(session, era === "legacy"), { onerror }), {
    transport,
    onerror,
  });
  await gone;
  await session.resident.close();
  // A git process or a timer may still be pending, and nobody is left to want its result.
  return process.exit(0);
}
