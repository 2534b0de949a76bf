import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findOnPath } from "@firstread/agents/internal/install";

const WAIT_MS = 15_000;

const INITIALIZE = {
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "firstread-doctor", version: "1" },
  },
};

const frame = (message: object): string => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;

/**
 * Starts one of our own commands as a client would, and gives what went wrong, if anything. A server has to
 * list `prepare_task`; a hook has to exit 0.
 */
export function probe(kind: "server" | "hooks", [name = "", ...args]: string[]): Promise<string | undefined> {
  // An empty folder, so that nothing of the repository is run or indexed.
  const cwd = mkdtempSync(join(tmpdir(), "firstread-doctor-"));
  const program = name === "firstread" ? (findOnPath(name, process) ?? name) : name;
  const shell = process.platform === "win32" && name === "firstread";
  const child = spawn(shell ? `"${program}"` : program, args, {
    cwd,
    shell,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return new Promise<string | undefined>((resolve) => {
    setTimeout(() => resolve(`gave no answer in ${WAIT_MS / 1000} seconds`), WAIT_MS).unref();
    child.on("error", (error: NodeJS.ErrnoException) => resolve(`could not be started (${error.code})`));
    child.on("close", (status, signal) =>
      resolve(kind === "hooks" && status === 0 ? undefined : `ended with status ${status ?? signal}`),
    );
    child.stdin.on("error", () => {});
    if (kind === "hooks") {
      child.stdout.resume();
      child.stdin.end("{}");
      return;
    }
    child.stdin.write(frame(INITIALIZE));
    createInterface({ input: child.stdout }).on("line", (line) => {
      try {
        const { id, result } = JSON.parse(line) as { id?: number; result?: { tools?: { name: string }[] } };
        if (id === 1) {
          child.stdin.write(
            frame({ method: "notifications/initialized" }) + frame({ id: 2, method: "tools/list" }),
          );
        }
        const hasTool = result?.tools?.some((tool) => tool.name === "prepare_task");
        if (id === 2) resolve(hasTool ? undefined : "does not offer prepare_task");
      } catch {
        resolve("printed something that is not MCP");
      }
    });
  }).finally(() => {
    child.stdin.destroy();
    child.stdout.destroy();
    child.kill("SIGKILL");
    return rm(cwd, { recursive: true, force: true, maxRetries: 5 });
  });
}
