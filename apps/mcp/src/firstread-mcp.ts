#!/usr/bin/env node
import { parseArgs } from "node:util";
import { isInputError } from "@firstread/contracts";
import manifest from "../package.json" with { type: "json" };
import { serve } from "./serve.js";

const HELP = `Usage: firstread-mcp [options]

Serves Firstread to a coding agent over the Model Context Protocol, on standard input and output.

Options:
  --repo DIR           The repository, unless a call or the client's roots name one
                       (default: the enclosing git root, else this folder)
  --compat repoctx     Also offer the tool get_task_context
  --max-reply-bytes N  The size of one reply (default: what the client takes)
  -h, --help           Show help
  -V, --version        Show the version
`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      repo: { type: "string" },
      compat: { type: "string" },
      "max-reply-bytes": { type: "string" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean", short: "V" },
    },
  });
  if (values.help || values.version) {
    process.stdout.write(values.help ? HELP : `${manifest.version}\n`);
    return;
  }
  const bytes = values["max-reply-bytes"];
  await serve({
    repo: values.repo,
    compat: values.compat,
    maxReplyBytes: bytes === undefined ? undefined : Number(bytes),
  });
}

await main().catch((error: NodeJS.ErrnoException) => {
  const isWrongCall = String(error.code).startsWith("ERR_PARSE_ARGS");
  const hint = isWrongCall ? ". See `firstread-mcp --help`." : "";
  process.stderr.write(`firstread-mcp: ${error.message.split("\n")[0]?.replace(hint && /\.$/, "")}${hint}\n`);
  process.exitCode = isWrongCall || isInputError(error) ? 2 : 1;
});
