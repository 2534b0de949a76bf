import { spawn } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { warnOfUnknownOptions } from "@firstread/contracts";
import { environmentWithoutRepo } from "../git/run-git.js";
import type { System } from "../measure/system.js";
import { parseRanking } from "./parse-ranking.js";

/** An outside tool. */
export interface CommandOptions {
  name: string;
  /** A shell command. It runs in a checkout, reads the task on standard input and prints a ranking. */
  command: string;
  /** 300 by default. */
  timeoutSeconds?: number;
}

const MAX_OUTPUT_BYTES = 64 << 20;

async function run(
  { command, timeoutSeconds = 300 }: CommandOptions,
  cwd: string,
  input: string,
): Promise<string> {
  // In a group of its own, a pipeline can be ended whole.
  const detached = process.platform !== "win32";
  const child = spawn(command, { cwd, shell: true, detached, env: environmentWithoutRepo() });
  const stop = (): void => {
    try {
      if (child.pid !== undefined) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  let timer: NodeJS.Timeout | undefined;
  process.once("exit", stop);
  try {
    return await new Promise((done, fail) => {
      const output: Buffer[] = [];
      let [size, complaint] = [0, ""];
      const limit = Math.min(timeoutSeconds * 1000, 2 ** 31 - 1);
      timer = setTimeout(() => fail(new Error(`no answer within ${timeoutSeconds} s`)), limit);
      child.stdout.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT_BYTES) fail(new Error("more than 64 MiB of output"));
        else output.push(chunk);
      });
      child.stderr.on("data", (chunk: Buffer) => {
        complaint = (complaint + chunk).slice(-300);
      });
      child.on("error", fail);
      child.on("close", (status, signal) => {
        if (status === 0) done(Buffer.concat(output).toString());
        else fail(new Error(`exit ${status ?? signal}: ${complaint.trim().split("\n").at(-1)}`));
      });
      // A tool may exit without reading its input.
      child.stdin.on("error", () => {});
      child.stdin.end(input);
    });
  } finally {
    clearTimeout(timer);
    process.off("exit", stop);
    stop();
  }
}

function fileIn(tree: string, written: string): string | undefined {
  const path = relative(tree, resolve(tree, written));
  if (isAbsolute(path) || path.split(sep)[0] === "..") return undefined;
  try {
    return statSync(resolve(tree, path)).isFile() ? path.split(sep).join("/") : undefined;
  } catch {
    return undefined;
  }
}

/** Any program that prints a ranking. The task reaches it as data and is never part of the command line. */
export function commandBaseline(options: CommandOptions): System {
  warnOfUnknownOptions("commandBaseline", options, { name: true, command: true, timeoutSeconds: true });
  return {
    name: options.name,
    kind: "command",
    needsTree: true,
    async answer({ text, tree }) {
      if (tree === undefined) throw new Error(`${options.name} needs a checkout.`);
      const root = realpathSync(tree);
      const output = stripVTControlCharacters(await run(options, root, text));
      return { files: parseRanking(output, (written) => fileIn(root, written)) };
    },
  };
}
