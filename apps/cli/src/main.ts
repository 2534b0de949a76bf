import type { Run } from "./command.js";
import { report } from "./failure.js";
import { QUERIES } from "./queries.js";
import { readRequest } from "./read-request.js";
import { writeOut } from "./streams.js";

/** A query only asks a repository, and must start quickly. Every other command loads the whole program. */
const loadLocal = () => import("./local-commands.js");

/** Prints an error as one line, and gives the exit status that it calls for. */
export async function reportFailure(error: unknown): Promise<number> {
  return report(error);
}

async function runnerOf(name: string): Promise<Run> {
  const runners = name in QUERIES ? QUERIES : (await loadLocal()).LOCAL_COMMANDS;
  return runners[name as keyof typeof runners];
}

/** Runs one command line, and gives its exit status. */
export async function main(args: string[]): Promise<number> {
  try {
    // The completion scripts pass a line that is still being typed, which the parser would refuse.
    const request =
      args[0] === "__complete"
        ? { text: (await loadLocal()).completionReply(args.slice(1)) }
        : readRequest(args);
    if ("call" in request) return await (await runnerOf(request.command.name))(request.call);
    await writeOut(request.text);
    return 0;
  } catch (error) {
    return report(error);
  }
}
