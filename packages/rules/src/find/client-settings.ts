// Three clients let their settings say which rule files they read.
import { readFileSync, statSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { decodeText } from "@firstread/inventory";
import { matchesPatterns } from "@firstread/inventory/internal";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expandBraces } from "../scope.js";

/** What the clients' settings say of rule files. */
export interface ClientSettings {
  /** Gemini's `context.fileName`, in lower case. */
  contextNames: string[];
  /** Codex's `project_doc_fallback_filenames`, in lower case. The first counts in a folder with no AGENTS file. */
  fallbackNames: string[];
  /** Whether Claude Code's `claudeMdExcludes` leaves out this file of its own. */
  isExcluded(file: string): boolean;
}

const MAX_BYTES = 1 << 20;
const CLAUDE_FILE = /\/claude(?:\.local)?\.md$|\/\.claude\/rules\//i;

/** The folder that a variable names, else the given one below the home folder. */
export function userFolder(
  env: NodeJS.ProcessEnv,
  home: string,
  variable: string,
  ...usual: string[]
): string {
  const value = env[variable];
  return value && isAbsolute(value) ? value : join(home, ...usual);
}

/** A setting as a list of strings. A broken file is its client's to report. */
function listIn(file: string, keys: string[]): string[] | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    const text = stats?.isFile() && stats.size <= MAX_BYTES ? decodeText(readFileSync(file)) : undefined;
    if (!text?.includes(keys.at(-1) ?? "")) return undefined;
    const settings = file.endsWith(".toml") ? parseToml(text) : parseJson(text);
    const value: unknown = keys.reduce((table, key) => table?.[key], settings);
    return value === undefined ? undefined : [value].flat().filter((item) => typeof item === "string");
  } catch {
    return undefined;
  }
}

/** Reads the project's settings and, given a `home`, the user's. */
export async function readClientSettings(
  root: string,
  env: NodeJS.ProcessEnv,
  home: string | undefined,
): Promise<ClientSettings> {
  const users = (name: string, variable: string, ...usual: string[]): string[] =>
    home === undefined ? [] : [join(userFolder(env, home, variable, ...usual), name)];
  const firstNames = (files: string[], ...keys: string[]): string[] =>
    (files.map((file) => listIn(file, keys)).find(Boolean) ?? []).map((name) => name.toLowerCase());
  const excludes = [".claude/settings.json", ".claude/settings.local.json"]
    .map((name) => join(root, name))
    .concat(users("settings.json", "CLAUDE_CONFIG_DIR", ".claude"))
    .flatMap((file) => listIn(file, ["claudeMdExcludes"]) ?? []);
  // The globs are for whole absolute paths.
  const matches = await matchesPatterns(
    excludes.flatMap(expandBraces).map((glob) => glob.replace(/^\/?/, "/")),
  );
  return {
    contextNames: firstNames(
      [join(root, ".gemini/settings.json"), ...users(".gemini/settings.json", "GEMINI_CLI_HOME")],
      "context",
      "fileName",
    ),
    fallbackNames: firstNames(
      [join(root, ".codex/config.toml"), ...users("config.toml", "CODEX_HOME", ".codex")],
      "project_doc_fallback_filenames",
    ),
    isExcluded(file) {
      const path = file.replaceAll(sep, "/");
      return CLAUDE_FILE.test(path) && matches(path);
    },
  };
}
