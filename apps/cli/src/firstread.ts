#!/usr/bin/env node
import { runDirectly } from "./commands/hook.js";

const args = process.argv.slice(2);

// A hook runs after each of an agent's tool calls and has to exit 0 whatever it is given, so it skips the parser.
if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  void runDirectly(args.slice(1));
} else {
  void import("./main.js").then(async ({ main, reportFailure }) => {
    // An error raised outside the command's own promise, as in a worker or a stream, gets the same one line.
    process.on("uncaughtException", async (error) => process.exit(await reportFailure(error)));
    process.exitCode = await main(args);
  });
}
