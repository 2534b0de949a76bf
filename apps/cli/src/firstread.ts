#!/usr/bin/env node
// Built as CommonJS, so that what has to start quickly never sets up Node's loader of ES modules.
import { loadSingleFile } from "./start/load-single-file.js";

/** In a variable, which keeps the bundler from following it. */
const MAIN_MODULE: string = "./main.mjs";

type Main = typeof import("./main.js");

async function start(args: string[]): Promise<void> {
  // A hook runs after each of an agent's tool calls and has to exit 0 whatever it is given, so it skips the parser.
  if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
    await loadSingleFile<typeof import("./commands/hook.js")>("./hook.cjs").runDirectly(args.slice(1));
  }

  const { main, reportFailure } =
    args[0] === "plan" ? loadSingleFile<Main>("./plan.cjs") : ((await import(MAIN_MODULE)) as Main);

  // An error raised outside the command's own promise, as in a worker or a stream, gets the same one line.
  process.on("uncaughtException", (error) => {
    void reportFailure(error).then((status) => process.exit(status));
  });

  process.exitCode = await main(args);
}

void start(process.argv.slice(2));
