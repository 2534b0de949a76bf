import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { endTree, processIds } from "./end-tree.js";

/** How to run a program. */
interface ProcessCall {
  /** The real path of a folder that was made for this work alone. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  input?: string;
  /** Gets each line of standard output, with the seconds since the start. */
  onLine?(line: string, seconds: number): void;
}

/** How a program ended. */
export interface ProcessEnd {
  /** Absent when it was killed. 127 when it could not be started, as in a shell. */
  exitCode?: number;
  timedOut: boolean;
  seconds: number;
  /** The end of its standard error, and of any output that `onLine` did not take. */
  tail: string;
}

const TAIL_LENGTH = 2000;
/** A process that escaped could hold the pipes open for ever. */
const DRAIN_MS = 5000;

/** A line for the shell, as a program and its arguments. */
export function shellCommand(line: string): string[] {
  return ["/bin/sh", "-c", line];
}

/** A word that the shell takes as it is. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Runs a program. When it ends or its time is up, so does everything that it started. */
export function runProcess(
  [program = "", ...args]: readonly string[],
  call: ProcessCall,
): Promise<ProcessEnd> {
  const { cwd, env, timeoutSeconds, input, onLine } = call;
  const older = new Set(processIds());
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start) / 1000;
  const child = spawn(program, args, { cwd, env: { ...env, PWD: cwd }, detached: true });
  const stop = (): void => {
    if (child.pid !== undefined) endTree({ leader: child.pid, folder: cwd, older });
  };
  const end: ProcessEnd = { timedOut: false, seconds: 0, tail: "" };
  const keep = (text: string): void => {
    end.tail = (end.tail + text).slice(-TAIL_LENGTH);
  };
  child.stderr.setEncoding("utf8").on("data", keep);
  if (onLine) createInterface({ input: child.stdout }).on("line", (line) => onLine(line, elapsed()));
  else child.stdout.setEncoding("utf8").on("data", keep);
  // A program may exit without reading its input.
  child.stdin.on("error", () => {});
  child.stdin.end(input);

  // Before the listeners that remove its folder.
  process.prependOnceListener("exit", stop);
  let timer = setTimeout(
    () => {
      end.timedOut = true;
      stop();
    },
    Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
  );
  child.on("error", (error) => {
    keep(error.message);
    end.exitCode = 127;
  });
  child.on("exit", (exitCode) => {
    Object.assign(end, { exitCode: exitCode ?? undefined, seconds: elapsed() });
    clearTimeout(timer);
    stop();
    timer = setTimeout(() => {
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    }, DRAIN_MS);
  });
  return new Promise((resolve) => {
    child.on("close", () => {
      clearTimeout(timer);
      process.off("exit", stop);
      resolve(end);
    });
  });
}
