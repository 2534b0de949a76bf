import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { GitLocation } from "@firstread/contracts";
import { parseGitConfig } from "./config-syntax.js";
import { physicalPath, readGitFile } from "./locate.js";

/** Git limits how deep includes nest; limiting their number also ends a file that includes itself twice. */
const MAX_CONFIG_FILES = 64;

/** Reads a config value as git reads a boolean. */
export function isConfigTrue(value: string | undefined): boolean {
  return value !== undefined && !/^(?:false|no|off|0|)$/i.test(value);
}

function matchesGlob(glob: string, subject: string, flags = ""): boolean {
  const wildcards: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const source = (glob.endsWith("/") ? `${glob}**` : glob).replace(
    /(?:\*\*\/)+|\*+|\?|\[!?[\w-]+\]|[^\w/]/g,
    (token) => {
      if (token.startsWith("*")) return wildcards[token.endsWith("/") ? "**/" : token.slice(0, 2)] ?? "";
      return wildcards[token] ?? (token.length > 1 ? token.replace("!", "^") : `\\${token}`);
    },
  );
  try {
    return new RegExp(`^${source}$`, flags).test(subject);
  } catch {
    return false;
  }
}

const REMOTE_CONDITION = "hasconfig:remote.*.url:";

function conditionHolds(
  condition: string,
  configFile: string,
  location: GitLocation,
  remotes: string[],
): boolean {
  if (condition.startsWith(REMOTE_CONDITION)) {
    const glob = condition.slice(REMOTE_CONDITION.length);
    // Unlike a folder's, this pattern gains no wildcard after a final slash.
    return !glob.endsWith("/") && remotes.some((url) => matchesGlob(glob, url));
  }
  const [, kind, pattern = ""] = condition.match(/^(gitdir|gitdir\/i|onbranch):(.*)$/) ?? [];
  if (!kind) return false;
  if (kind === "onbranch") {
    const branch = readGitFile(join(location.gitDir, "HEAD"))?.match(/^ref: refs\/heads\/(.+)/)?.[1];
    return branch !== undefined && matchesGlob(pattern, branch);
  }
  let glob = isAbsolute(pattern) ? pattern : `**/${pattern}`;
  if (pattern.startsWith("~/")) glob = physicalPath(homedir()) + pattern.slice(1);
  if (pattern.startsWith("./")) glob = dirname(physicalPath(configFile)) + pattern.slice(1);
  const flags = kind === "gitdir/i" ? "i" : "";
  return matchesGlob(glob.replaceAll(sep, "/"), location.gitDir.replaceAll(sep, "/"), flags);
}

function machineConfigFiles(): string[] {
  const { env } = process;
  const defaultSystem =
    process.platform === "win32" ? join(env.ProgramFiles ?? "", "Git/etc/gitconfig") : "/etc/gitconfig";
  const system = isConfigTrue(env.GIT_CONFIG_NOSYSTEM) ? [] : [env.GIT_CONFIG_SYSTEM ?? defaultSystem];
  if (env.GIT_CONFIG_GLOBAL !== undefined) return [...system, env.GIT_CONFIG_GLOBAL];
  const configHome = env.XDG_CONFIG_HOME || join(homedir(), ".config");
  return [...system, join(configHome, "git/config"), join(homedir(), ".gitconfig")];
}

function readSettings(location: GitLocation, remotes: string[]): [name: string, value: string][] {
  const settings: [string, string][] = [];
  let budget = 0;
  const load = (file: string): void => {
    if (budget-- <= 0) return;
    for (const [name, value] of parseGitConfig(readGitFile(file) ?? "")) {
      settings.push([name, value]);
      const condition = name.match(/^includeif\.(.+)\.path$/)?.[1];
      if (name === "include.path" || (condition && conditionHolds(condition, file, location, remotes))) {
        load(value.startsWith("~/") ? join(homedir(), value.slice(2)) : resolve(dirname(file), value));
      }
    }
  };
  const loadWithIncludes = (file: string): void => {
    budget = MAX_CONFIG_FILES;
    load(file);
  };
  for (const file of [...machineConfigFiles(), join(location.commonDir, "config")]) loadWithIncludes(file);
  if (isConfigTrue(new Map(settings).get("extensions.worktreeconfig"))) {
    loadWithIncludes(join(location.gitDir, "config.worktree"));
  }
  return settings;
}

/**
 * The last value of each setting in the system, global, repository and worktree files, with their
 * includes. Sections and keys are lower-case (`core.excludesfile`); a key with no value is `true`.
 */
export function readGitConfig(location: GitLocation): Map<string, string> {
  const settings = readSettings(location, []);
  if (!settings.some(([name]) => name.startsWith(`includeif.${REMOTE_CONDITION}`))) return new Map(settings);
  // A remote counts wherever it is defined, also in a later file.
  const remotes = settings.flatMap(([name, value]) => (/^remote\..+\.url$/.test(name) ? value : []));
  return new Map(readSettings(location, remotes));
}
