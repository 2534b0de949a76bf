// Finds or installs PowerShell, for tests of the command lines that Windows runs.
import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLIENTS_FOLDER } from "./install-node.mjs";
import { once } from "./install-once.mjs";

const VERSION = "7.6.6";
const FOLDER = join(CLIENTS_FOLDER, `powershell-${VERSION}`);

/** @returns {{ program: string, env: Record<string, string> } | undefined} The installed copy, else one on PATH. */
export function findPowerShell() {
  const env = {
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  if (existsSync(join(FOLDER, "installed")))
    return {
      program: join(FOLDER, "bin", "pwsh"),
      env: { ...env, DOTNET_ROOT: join(FOLDER, "lib", "dotnet") },
    };
  const program = spawnSync("which", ["pwsh"], { encoding: "utf8" }).stdout?.trim();
  return program ? { program, env } : undefined;
}

/** Installs from conda-forge, where there is none yet and micromamba is at hand. */
export async function installPowerShell() {
  if (findPowerShell() || spawnSync("micromamba", ["--version"]).status !== 0) return;
  const source = ["--override-channels", "-c", "conda-forge", `powershell=${VERSION}`];
  await once(FOLDER, (folder) =>
    promisify(execFile)("micromamba", ["create", "-y", "-q", "-p", folder, ...source]),
  );
}
