import { resolve } from "node:path";
import { writeFiles } from "@firstread/testing";
import { claude } from "./drivers/claude.js";
import { cline } from "./drivers/cline.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import type { Driver } from "./drivers/driver.js";
import { gemini } from "./drivers/gemini.js";
import { opencode } from "./drivers/opencode.js";
import { pi } from "./drivers/pi.js";
import { type ClientName, clientCommand } from "./install.mjs";
import type { ModelAnswer } from "./model/api.js";
import { type ModelRequest, startModel } from "./model/scripted-model.js";
import { makeSandbox, runIn } from "./sandbox.js";

/** Every client's driver. */
export const DRIVERS: Record<ClientName, Driver> = { claude, codex, gemini, opencode, pi, copilot, cline };

/**
 * One thing that the model does, in the same words for every client. Paths are relative to the repository.
 * A function runs between two of them, while the client waits for the model: a change from outside.
 */
export type Step =
  | { read: string; lines?: [first: number, last: number] }
  /** `from` and `to` are whole lines. */
  | { edit: string; from: string; to: string }
  | { shell: string }
  | { mcp: string; input: Record<string, unknown> }
  /** What this client's model does, in its own words. */
  | { answer: ModelAnswer }
  | (() => unknown);

/** A real client in a sandbox of its own, set to talk to a scripted model. */
export interface Agent {
  home: string;
  /** The client's whole environment. */
  env: Record<string, string>;
  /** The program and arguments that run one prompt. */
  command(prompt: string): string[];
  /** Runs the built `firstread` in the repository, as the client would. */
  firstread(...args: string[]): Promise<string>;
  /**
   * Runs one prompt; after the steps, the model ends the turn. `requests[0]` holds the prompt, and each
   * later request the result of one more tool call.
   */
  run(
    prompt: string,
    steps?: Step[],
    moreArgs?: string[],
  ): Promise<{ requests: ModelRequest[]; output: string }>;
  close(): void;
}

/** A step as the call of this client's tool. */
export function answerFor(driver: Driver, step: Exclude<Step, () => unknown>, repo: string): ModelAnswer {
  if ("answer" in step) return step.answer;
  if ("read" in step) return driver.read(resolve(repo, step.read), step.lines);
  if ("edit" in step) return driver.edit(resolve(repo, step.edit), step.from, step.to);
  return "shell" in step ? driver.shell(step.shell) : driver.mcp(step.mcp, step.input);
}

/** Sets up the pinned copy of a client for a repository. Firstread is not installed in it yet. */
export async function startAgent(client: ClientName, repo: string): Promise<Agent> {
  const driver = DRIVERS[client];
  let script: Step[] = [];
  const model = await startModel(async () => {
    for (let step = script.shift(); step; step = script.shift()) {
      if (typeof step !== "function") return answerFor(driver, step, repo);
      await step();
    }
    return { text: "Done." };
  });
  const sandbox = makeSandbox();
  const settings = driver.configure({ url: model.url, repo });
  writeFiles(sandbox.home, settings.files);
  const env = { ...sandbox.env, ...settings.env };
  const command = (prompt: string): string[] => [...clientCommand(client), ...driver.args(prompt)];

  return {
    home: sandbox.home,
    env,
    command,
    firstread: (...args) => runIn(repo, env, ["firstread", ...args]),
    async run(prompt, steps = [], moreArgs = []) {
      script = [...steps];
      const output = await runIn(repo, env, [...command(prompt), ...moreArgs]);
      if (script.length > 0)
        throw new Error(`${client} stopped with ${script.length} steps left:\n${output}`);
      return { requests: model.requests.splice(0), output };
    },
    close: model.close,
  };
}
