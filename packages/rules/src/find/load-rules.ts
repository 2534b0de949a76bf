import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import { warnOfUnknownOptions } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { readClientSettings } from "./client-settings.js";
import { homeOf, repositoryLocations, topOf, userLocations } from "./locations.js";
import { type RuleSet, readRuleFiles } from "./read-rule-files.js";
import { isInside } from "./workspace.js";

/** Options of {@link loadRules}. */
export interface LoadOptions {
  /** Files or folders, relative to the root, whose own rule files count too. */
  paths?: readonly string[];
  /** Whether to read the user's global files, as `~/.codex/AGENTS.md`; true by default. */
  userFiles?: boolean;
  /** Where the user's home and client folders are looked up; `process.env` by default. */
  env?: NodeJS.ProcessEnv;
  /** A folder in which to keep parsed files. Without one, nothing is written. */
  cacheFolder?: string;
}

/** Finds and parses the rule files of every supported client. Copies of one rule count once. */
export async function loadRules(dir: string, options: LoadOptions = {}): Promise<RuleSet> {
  warnOfUnknownOptions("loadRules", options, { paths: true, userFiles: true, env: true, cacheFolder: true });
  const { paths = [], userFiles = true, env = process.env, cacheFolder } = options;
  const root = resolveRoot(dir);
  const home = homeOf(env);
  const workspace = { root, home, top: topOf(root, home) };
  const diagnostics: Diagnostic[] = [];
  const entered = new Set<string>();
  const isNew = (folder: string): boolean => entered.size < entered.add(realpathSync.native(folder)).size;
  const isOurs = (folder: string): boolean => {
    if (isInside(workspace.top, realpathSync.native(folder))) return isNew(folder);
    const path = relative(root, folder).replaceAll(sep, "/");
    const message = `${path} links to a folder outside the repository, so it was not read. Copy the rules in.`;
    diagnostics.push({ code: "rule_outside_repository", severity: "warning", message, paths: [path] });
    return false;
  };
  const settings = await readClientSettings(root, env, userFiles ? home : undefined);
  const ours = repositoryLocations(workspace, paths, isOurs, settings);
  const locations = [...(userFiles ? userLocations(env, isNew, settings) : []), ...ours].filter(
    ({ file }) => !settings.isExcluded(file),
  );
  if (locations.length === 0) return { rules: [], files: [], diagnostics };
  const found = await readRuleFiles(workspace, locations, cacheFolder);
  return { ...found, diagnostics: [...diagnostics, ...found.diagnostics] };
}
