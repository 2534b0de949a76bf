import {
  applyPlan,
  type InstallPlan,
  planInstall,
  planUninstall,
  type Setup,
} from "@firstread/agents/internal/install";
import type { Diagnostic } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { namedClients } from "./choose-clients.js";
import { isOnPath, shownPath } from "./current-setup.js";
import { type InstallOptions, setupOf } from "./options.js";
import { shownDiff } from "./shown-diff.js";

/** What was done, or in a dry run would be. Paths inside the project are from its top. */
export interface InstallResult {
  schemaVersion: 1;
  scope: "project" | "global";
  root?: string;
  dryRun: boolean;
  clients: string[];
  /** `target` is the file that is written, when `path` leads through a link. Only a dry run has `diff`. */
  changes: { path: string; action: "create" | "update" | "delete"; target?: string; diff?: string }[];
  /** Files that were left alone. `problem` completes "The file ...", and `snippet` is what to add or take out. */
  manual: { client: string; path: string; problem: string; snippet: string }[];
  /** The approvals and restarts that are left to the user. */
  remaining: { client: string; text: string }[];
  diagnostics: Diagnostic[];
}

function carryOut(plan: InstallPlan, clients: string[], { root }: Setup, dryRun = false): InstallResult {
  if (!dryRun) applyPlan(plan);
  const changes = plan.changes.map(({ path, target, action, before, after }) => {
    const name = shownPath(root, path);
    const [from, to] = [action === "create" ? "/dev/null" : name, action === "delete" ? "/dev/null" : name];
    return {
      path: name,
      action,
      ...(target !== path && { target: shownPath(root, target) }),
      ...(dryRun && { diff: shownDiff(from, to, before, after) }),
    };
  });
  const manual = plan.manual.map((edit) => ({ ...edit, path: shownPath(root, edit.path) }));
  const { remaining, diagnostics } = plan;
  const scope = root === undefined ? "global" : "project";
  return redactResult({
    schemaVersion: 1,
    scope,
    root,
    dryRun,
    clients,
    changes,
    manual,
    remaining,
    diagnostics,
  });
}

function notOnPath(program: string | undefined): Diagnostic {
  const consequence = program
    ? `the entries name ${program}. They work only on this machine, while that file stays. Put the command on PATH and install again before you commit them.`
    : "the clients cannot start it. Install it globally.";
  return {
    code: "not_on_path",
    severity: "warning",
    message: `\`firstread\` is not on PATH, so ${consequence}`,
    paths: [],
  };
}

/** Adds the MCP server, the hooks and a few instructions to the named clients: all of it, or after an error none. */
export function installClients(names: readonly string[], options: InstallOptions = {}): InstallResult {
  const [clients, setup] = [namedClients(names), setupOf("installClients", options)];
  const plan = planInstall(clients, setup);
  if (clients.length > 0 && !isOnPath()) plan.diagnostics.push(notOnPath(options.program));
  return carryOut(plan, clients, setup, options.dryRun);
}

/** Takes out what {@link installClients} added, and nothing else. */
export function uninstallClients(names: readonly string[], options: InstallOptions = {}): InstallResult {
  const [clients, setup] = [namedClients(names), setupOf("uninstallClients", options)];
  return carryOut(planUninstall(clients, setup), clients, setup, options.dryRun);
}
