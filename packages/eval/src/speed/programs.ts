// Everything that is timed runs as its users run it: as another process, through its public interface.
import { spawn } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { watchCpu, watchMemory } from "./usage.js";

/** A program, its arguments and where it runs. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** One timed call. */
export interface Timed {
  milliseconds: number;
  /** In steps of 10. Known on Linux only, and without the children that are still running. */
  cpuMilliseconds: number | undefined;
  output: string;
  /** Of the process and its children together. Known on Linux only. */
  peakBytes: number | undefined;
}

/** A running MCP server. */
export interface Server {
  pid: number;
  call(tool: string, args: Record<string, unknown>): Promise<Timed>;
  close(): Promise<void>;
}

const CALL_TIMEOUT_MS = 600_000;
const COMPLAINT_LENGTH = 300;

function failure({ command, args }: Launch, complaint: string): Error {
  return new Error(
    `${[command, ...args.slice(0, 2)].join(" ")} failed: ${complaint.trim().slice(-COMPLAINT_LENGTH)}`,
  );
}

/** Runs a program to its end. A run that fails is never counted as a quick one. */
export function runProgram(
  launch: Launch,
  input = "",
  succeeded = (status: number | null, _complaint: string): boolean => status === 0,
): Promise<Timed> {
  return new Promise((resolve, reject) => {
    const cpu = watchCpu(process.pid, "children");
    const start = performance.now();
    const child = spawn(launch.command, launch.args, { cwd: launch.cwd, env: launch.env });
    const memory = watchMemory(child.pid);
    const stop = (): void => void child.kill();
    const chunks: Buffer[] = [];
    let complaint = "";
    process.once("exit", stop);
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      complaint += chunk;
    });
    child.on("error", (error) => reject(failure(launch, error.message)));
    child.on("close", (status, signal) => {
      const milliseconds = performance.now() - start;
      const peakBytes = memory.stop();
      process.off("exit", stop);
      if (!succeeded(status, complaint)) reject(failure(launch, complaint || `exit ${status ?? signal}`));
      resolve({ milliseconds, cpuMilliseconds: cpu(), output: Buffer.concat(chunks).toString(), peakBytes });
    });
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Starts an MCP server and shakes hands with it. */
export async function startServer(launch: Launch): Promise<Server> {
  const client = new Client({ name: "firstread-bench", version: "1" });
  const transport = new StdioClientTransport({ ...launch, stderr: "pipe" });
  let complaint = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    complaint = (complaint + chunk).slice(-COMPLAINT_LENGTH);
  });
  await client.connect(transport).catch((error: Error) => {
    throw failure(launch, complaint || error.message);
  });
  const pid = transport.pid ?? 0;
  return {
    pid,
    async call(name, args) {
      const memory = watchMemory(pid);
      const cpu = watchCpu(pid, "own");
      try {
        const start = performance.now();
        const { isError, content } = await client.callTool({ name, arguments: args }, undefined, {
          timeout: CALL_TIMEOUT_MS,
        });
        const milliseconds = performance.now() - start;
        const output = (content as { text?: string }[]).map(({ text = "" }) => text).join("");
        if (isError) throw failure(launch, output);
        return { milliseconds, cpuMilliseconds: cpu(), output, peakBytes: memory.stop() };
      } finally {
        memory.stop();
      }
    },
    close: () => client.close(),
  };
}
