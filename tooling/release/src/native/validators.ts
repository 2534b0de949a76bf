// The makers' own validators, installed for the check and run with a new home.
import { join } from "node:path";
import { writeFiles } from "@firstread/testing";
import { z } from "zod";
import { CLIENTS_FOLDER, clientCommand, clientNode, installClients } from "../../../clients/install.mjs";
import { npmInstall, once } from "../../../install-once.mjs";
import { run, scratchFolder, userEnvironment } from "../run.js";

const MCPB_VERSION = "2.1.2";
const SKILLS_VERSION = "0.1.1";
const mcpbFolder = join(CLIENTS_FOLDER, `mcpb-${MCPB_VERSION}`);
const skillsFolder = join(CLIENTS_FOLDER, `skills-ref-${SKILLS_VERSION}`);

const NO_TELEMETRY = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
  DISABLE_TELEMETRY: "1",
  DO_NOT_TRACK: "1",
  GEMINI_CLI_NO_RELAUNCH: "true",
  GEMINI_API_KEY: "not-a-real-key",
  // Nothing listens here.
  HTTPS_PROXY: "http://127.0.0.1:9",
};

/** Installs whichever of them is missing. */
export async function installValidators(): Promise<void> {
  await Promise.all([
    installClients(["claude", "gemini"]),
    once(mcpbFolder, (folder) => npmInstall(folder, `@anthropic-ai/mcpb@${MCPB_VERSION}`)),
    once(skillsFolder, async (folder) => {
      await run(["python3", "-m", "venv", folder]);
      await run([join(folder, "bin", "pip"), "install", "--quiet", `skills-ref==${SKILLS_VERSION}`]);
    }),
  ]);
}

/** Runs one of them. */
export function validator(
  name: "claude" | "gemini" | "mcpb" | "agentskills",
  ...args: string[]
): Promise<string> {
  const programs = {
    mcpb: [clientNode(), join(mcpbFolder, "node_modules", ".bin", "mcpb")],
    agentskills: [join(skillsFolder, "bin", "agentskills")],
  };
  const program = name === "claude" || name === "gemini" ? clientCommand(name) : programs[name];
  const env: Record<string, string> = { ...userEnvironment(clientNode()), ...NO_TELEMETRY };
  writeFiles(env.HOME ?? "", { ".gemini/settings.json": '{"privacy": {"usageStatisticsEnabled": false}}' });
  return run([...program, ...args], { cwd: scratchFolder("validator"), env });
}

/** The limits of the registry's schema for the fields that we write. Its own validator asks the registry. */
export const REGISTRY_ENTRY = z.object({
  name: z
    .string()
    .max(200)
    .regex(/^[a-zA-Z0-9.-]+\/[\w.-]+$/),
  title: z.string().min(1).max(100),
  description: z.string().min(1).max(100),
  version: z.string().regex(/^\d+\.\d+\.\d+/),
  packages: z
    .array(z.object({ identifier: z.url().includes("mcp"), fileSha256: z.string().regex(/^[a-f0-9]{64}$/) }))
    .min(1),
});
