import type { Diagnostic } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import {
  applySync,
  findRuler,
  installRuler,
  planSync,
  RULER_PACKAGE,
  type SyncOptions,
  type SyncPlan,
} from "@firstread/rules/internal/ruler";
import { stateFolders } from "@firstread/state";
import { isOnPath } from "./install/current-setup.js";

const NOT_ON_PATH: Diagnostic = {
  code: "not_on_path",
  severity: "warning",
  message:
    "The agents will start the server as `firstread mcp`, but `firstread` is not on PATH. Install it globally.",
  paths: [],
};

/** What to sync. */
export interface SyncRequest extends Pick<SyncOptions, "agents" | "importCodex" | "force"> {
  repo: string | undefined;
  dryRun: boolean;
  /** Called before a missing Ruler is fetched. It throws to call the sync off. */
  beforeFetching(rulerPackage: string): Promise<void>;
}

/** What was written, or in a dry run would be. */
export interface SyncResult extends Pick<SyncPlan, "agents" | "ruleFiles" | "serverFiles" | "servers"> {
  schemaVersion: 1;
  dryRun: boolean;
  writes: { path: string; reason: string }[];
  /** The folder with copies of the earlier files. */
  backups: string | undefined;
  diagnostics: Diagnostic[];
}

/** Gives every agent the same rules and servers, with Ruler. */
export async function syncRules({
  repo,
  dryRun,
  beforeFetching,
  ...choices
}: SyncRequest): Promise<{ result: SyncResult; hadRuler: boolean }> {
  const root = resolveRoot(repo);
  const dataFolder = stateFolders().data;
  // ruler.toml is committed, so it holds no path of this machine.
  const [command = "", ...args] = [
    ...(process.platform === "win32" ? ["cmd", "/c"] : []),
    "firstread",
    "mcp",
  ];
  const options = { ...choices, server: { command, args }, dataFolder };
  let plan = planSync(root, options);
  let ruler = findRuler(root, dataFolder);
  const hadRuler = ruler !== undefined;
  if (!ruler && !dryRun) {
    await beforeFetching(RULER_PACKAGE);
    ruler = await installRuler(dataFolder);
    // Files may have been edited while the question waited for its answer.
    plan = planSync(root, options);
  }
  const backups = ruler && !dryRun ? await applySync(plan, ruler, options) : undefined;
  const { agents, ruleFiles, serverFiles, servers } = plan;
  const writes = plan.writes.map(({ path, reason }) => ({ path, reason }));
  const diagnostics = isOnPath() ? [] : [NOT_ON_PATH];
  return {
    result: {
      schemaVersion: 1,
      dryRun,
      agents,
      writes,
      ruleFiles,
      serverFiles,
      servers,
      backups,
      diagnostics,
    },
    hadRuler,
  };
}
