import { execFile } from "node:child_process";
import { InputError } from "@firstread/contracts";

/** How to run one git command. */
interface GitCall {
  input?: string;
  /** Only a clone may reach another repository. */
  mayFetch?: boolean;
}

const SETTINGS = ["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false", "gc.auto=0"];

/** The environment without the variables that point git at another repository. */
export function environmentWithoutRepo(): NodeJS.ProcessEnv {
  const pointers = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|\w*OBJECT_DIRECTOR\w+)$/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !pointers.test(name)));
}

/** Runs git in a folder and gives its output. A failure is an `InputError` with git's own reason. */
export async function runGit(folder: string, args: string[], call: GitCall = {}): Promise<Buffer> {
  const env = {
    ...environmentWithoutRepo(),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    LC_ALL: "C",
    ...(!call.mayFetch && { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" }),
  };
  const line = ["-C", folder, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      line,
      { env, encoding: "buffer", maxBuffer: 2 ** 31 },
      (error, out, err) => {
        if (!error) return resolve(out);
        if (error.code === "ENOENT") {
          return reject(new InputError("git_missing", "Benchmarks need git. Install it and put it on PATH."));
        }
        const reason = err.toString().match(/^(?:fatal|error): (.*)/m)?.[1] ?? error.message.split("\n")[0];
        reject(new InputError("git_failed", `git ${args[0]} failed in ${folder}: ${reason}`));
      },
    );
    // Git may exit before it has read its input; its status tells why.
    child.stdin?.on("error", () => {});
    child.stdin?.end(call.input);
  });
}

/** Runs git and gives the lines of its output. */
export async function gitLines(folder: string, args: string[], call?: GitCall): Promise<string[]> {
  return (await runGit(folder, args, call)).toString().split("\n").filter(Boolean);
}

/** The parts of output that git ended with NUL. */
export async function gitFields(folder: string, args: string[]): Promise<string[]> {
  return (await runGit(folder, args)).toString().split("\0").filter(Boolean);
}
