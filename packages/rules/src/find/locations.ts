import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, posix } from "node:path";
import { locateGit } from "@firstread/inventory";
import { type ClientSettings, userFolder } from "./client-settings.js";

/** A rule file to read. */
export interface Location {
  /** Absolute. */
  file: string;
  /** The folder that it governs, relative to the root. */
  folder: string;
  /** `above` is between the root and the top of its git work tree. */
  origin: "user" | "above" | "repository";
}

/** Besides AGENTS.md. Names are in lower case, since on macOS and Windows a client finds them in any. */
const FILES = [
  "claude.md",
  "claude.local.md",
  "gemini.md",
  "agent.md",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".rules",
];

/** What each client keeps in its own folder: single files, and folders of files that end alike. */
const CLIENT_FOLDERS: Record<string, { files?: string[]; folder: string; suffix: RegExp; except?: RegExp }> =
  {
    ".claude": { files: ["CLAUDE.md"], folder: "rules", suffix: /\.md$/i },
    ".cursor": { folder: "rules", suffix: /\.mdc?$/i },
    ".github": { files: ["copilot-instructions.md"], folder: "instructions", suffix: /\.instructions\.md$/i },
    ".agents": { folder: "rules", suffix: /\.md$/i },
    ".agent": { folder: "rules", suffix: /\.md$/i },
    ".windsurf": { folder: "rules", suffix: /\.md$/i },
    ".devin": { folder: "rules", suffix: /\.md$/i },
    ".kiro": { folder: "steering", suffix: /\.md$/i },
    ".cline": { folder: "rules", suffix: /\.(?:md|txt)$/i },
    ".clinerules": {
      folder: ".",
      suffix: /\.(?:md|txt)$/i,
      except: /[\\/]\.clinerules[\\/](?:hooks|skills|workflows)[\\/]/,
    },
    // Ruler has git ignore the files that it makes from these, so a fresh clone has no others.
    ".ruler": { folder: ".", suffix: /\.md$/i, except: /[\\/]\.ruler[\\/](?:skills|agents)[\\/]/ },
  };

const MAX_DEPTH = 6;

function list(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** `mayEnter` keeps a link from leading the walk out of the repository. */
function filesBelow(
  folder: string,
  suffix: RegExp,
  mayEnter: (folder: string) => boolean,
  depth = 0,
): string[] {
  if (depth > MAX_DEPTH || !existsSync(folder) || !mayEnter(folder)) return [];
  return list(folder).flatMap((name) => {
    const path = join(folder, name);
    if (attempt(() => statSync(path).isDirectory())) return filesBelow(path, suffix, mayEnter, depth + 1);
    return suffix.test(name) ? [path] : [];
  });
}

/** An override replaces its sibling, unless it is empty. */
function agentsFiles(folder: string, names: string[]): string[] {
  const named = (wanted: string) =>
    names.filter((name) => name.toLowerCase() === wanted).map((name) => join(folder, name));
  const overrides = named("agents.override.md").filter((file) => attempt(() => statSync(file).size) !== 0);
  return overrides.length > 0 ? overrides : named("agents.md");
}

function filesIn(folder: string, mayEnter: (folder: string) => boolean, settings: ClientSettings): string[] {
  const names = list(folder);
  const isThere = (path: string) => attempt(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
  // A folder may have the name of a file, as .clinerules may.
  const named = (wanted: string[]): string[] =>
    wanted
      .flatMap((each) => names.filter((name) => name.toLowerCase() === each))
      .map((name) => join(folder, name))
      .filter((file) => /\.md$/i.test(file) || !attempt(() => statSync(file).isDirectory()));
  // In other letters, AGENT.md is more likely a page about an agent.
  const isRuleFile = (file: string): boolean => !/[\\/][Aa]gent\.md$/.test(file);
  const agents = agentsFiles(folder, names);
  return [
    ...(agents.length > 0 ? agents : named(settings.fallbackNames).slice(0, 1)),
    ...named([...new Set([...FILES, ...settings.contextNames])]).filter(isRuleFile),
    ...Object.entries(CLIENT_FOLDERS).flatMap(([name, client]) =>
      names.includes(name)
        ? [
            ...(client.files ?? []).map((file) => join(folder, name, file)).filter(isThere),
            ...filesBelow(join(folder, name, client.folder), client.suffix, mayEnter).filter(
              (file) => !client.except?.test(file),
            ),
          ]
        : [],
    ),
  ];
}

/** The user's home folder. */
export function homeOf(env: NodeJS.ProcessEnv): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

/** The files that the user's clients read in every repository. */
export function userLocations(
  env: NodeJS.ProcessEnv,
  mayEnter: (folder: string) => boolean,
  settings: ClientSettings,
): Location[] {
  const home = homeOf(env);
  const named = (variable: string, ...usual: string[]): string => userFolder(env, home, variable, ...usual);
  const gemini = join(named("GEMINI_CLI_HOME"), ".gemini");
  const geminiNames =
    settings.contextNames.length > 0
      ? list(gemini).filter(
          (name) => /\.md$/i.test(name) && settings.contextNames.includes(name.toLowerCase()),
        )
      : [];
  const claude = named("CLAUDE_CONFIG_DIR", ".claude");
  const agentFolders = [
    named("CODEX_HOME", ".codex"),
    join(named("XDG_CONFIG_HOME", ".config"), "opencode"),
    join(named("XDG_CONFIG_HOME", ".config"), "amp"),
    named("PI_CODING_AGENT_DIR", ".pi", "agent"),
  ].filter((folder) => existsSync(folder));
  return [
    ...agentFolders.flatMap((folder) => agentsFiles(folder, list(folder))),
    ...[
      join(claude, "CLAUDE.md"),
      ...["GEMINI.md", ...geminiNames].map((name) => join(gemini, name)),
      join(named("COPILOT_HOME", ".copilot"), "copilot-instructions.md"),
      join(home, ".codeium", "windsurf", "memories", "global_rules.md"),
    ].filter((file) => existsSync(file)),
    ...[
      join(claude, "rules"),
      join(home, ".kiro", "steering"),
      join(home, "Documents", "Cline", "Rules"),
    ].flatMap((folder) => filesBelow(folder, /\.md$/i, mayEnter)),
  ].map((file) => ({ file, folder: ".", origin: "user" }));
}

/** The top of the root's work tree. A home folder kept in git is no project, so it does not count. */
export function topOf(root: string, home: string): string {
  const top = attempt(() => locateGit(root)?.workTree);
  return top && top !== home && root.startsWith(top) ? top : root;
}

/** The rule files from `top` down to the root, and on to each path; outer ones first. */
export function repositoryLocations(
  { root, top }: { root: string; top: string },
  paths: readonly string[],
  mayEnter: (folder: string) => boolean,
  settings: ClientSettings,
): Location[] {
  const above: Location[] = [];
  for (let folder = root; folder.length > top.length; ) {
    folder = dirname(folder);
    above.unshift(
      ...filesIn(folder, mayEnter, settings).map(
        (file): Location => ({ file, folder: ".", origin: "above" }),
      ),
    );
  }
  const folders = new Set(["."]);
  for (const path of paths) {
    const names = posix.normalize(path).split("/").filter(Boolean);
    if (names[0] === ".." || isAbsolute(path)) continue;
    // The last name may be a folder too. The client folders are read with their parent.
    for (
      let depth = 1;
      depth <= names.length && !Object.hasOwn(CLIENT_FOLDERS, names[depth - 1] ?? "");
      depth++
    ) {
      folders.add(names.slice(0, depth).join("/"));
    }
  }
  const isFolder = (folder: string) =>
    attempt(() => lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory());
  const within = [...folders]
    .filter(isFolder)
    .sort((first, second) => Number(second === ".") - Number(first === ".") || (first < second ? -1 : 1))
    .flatMap((folder) =>
      filesIn(join(root, folder), mayEnter, settings).map(
        (file): Location => ({ file, folder, origin: "repository" }),
      ),
    );
  return [...above, ...within];
}
