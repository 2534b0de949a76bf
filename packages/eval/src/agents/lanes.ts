import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { applyPlan, type PartKind, planInstall } from "@firstread/agents/internal/install";
import { InputError } from "@firstread/contracts";
import { bridgeSource } from "@firstread/hooks/internal";
import { readEvents } from "@firstread/memory";
import { stateFolders } from "@firstread/store";
import { shellQuote } from "../process/run-process.js";
import type { Lane, LaneContext } from "./run-agent.js";

/** The lanes, in the order of reports. */
export const LANE_NAMES = ["native", "plan", "mcp", "hooks"] as const;

/** Puts `firstread` on the agent's PATH, and sets up these parts in its home, so that the repository stays as it is. */
function install({ agent, env }: LaneContext, launcher: string[], parts: PartKind[]): void {
  const bin = join(env.FIRSTREAD_HOME, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "firstread"), `#!/bin/sh\nexec ${launcher.map(shellQuote).join(" ")} "$@"\n`, {
    mode: 0o755,
  });
  env.PATH = `${bin}${delimiter}${env.PATH}`;
  if ("command" in agent) return;
  const { platform } = process;
  const dataFolder = stateFolders(env).data;
  const setup = { home: env.HOME, env, platform, dataFolder, launcher: ["firstread"], bridgeSource };
  const plan = planInstall([agent.client], setup, parts);
  const [refused] = plan.manual;
  if (refused)
    throw new InputError("settings_unreadable", `In the copy of --home, ${refused.path} ${refused.problem}.`);
  applyPlan(plan);
}

/** A client's events do not show what a hook told the model, but Firstread's own log does. */
function shownByHooks({ env }: LaneContext): string[] {
  const folder = join(stateFolders(env).data, "repositories");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => readEvents(join(folder, name)).events)
    .flatMap((event) => (event.type === "plan" && event.shown ? [...event.files, ...event.tests] : []));
}

/** A lane by its name. `launcher` starts the Firstread to measure. */
export function laneOf(name: (typeof LANE_NAMES)[number], launcher: string[]): Lane {
  return {
    name,
    async prepare(context) {
      if ("command" in context.agent) context.env.FIRSTREAD_LANE = name;
      if (name === "native") return {};
      if (name === "plan")
        return {
          advice: await context.run([...launcher, "plan", "-", "--format", "markdown"], context.prompt),
        };
      // In daily use the index is warm.
      await context.run([...launcher, "index"]);
      install(context, launcher, name === "mcp" ? ["server", "instructions"] : ["hooks"]);
      return name === "hooks" ? { recommended: () => shownByHooks(context) } : {};
    },
  };
}
