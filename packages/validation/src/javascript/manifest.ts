import { fieldsOf } from "../fields.js";
import { foldersAbove } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine } from "../shell.js";

/** The parts of a `package.json` that matter for running tests. */
export interface Manifest {
  folder: string;
  scripts: ReadonlyMap<string, string>;
  dependencies: ReadonlySet<string>;
  fields: Readonly<Record<string, unknown>>;
}

/** A JavaScript package manager. */
type PackageManager = "npm" | "pnpm" | "yarn" | "bun";

const MANAGER_FILES: readonly [string, PackageManager][] = [
  ["pnpm-lock.yaml", "pnpm"],
  ["pnpm-workspace.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  [".yarnrc.yml", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["package-lock.json", "npm"],
];

/** The manifests above a file, nearest first. */
export function manifestsAbove(project: Project, path: string): Manifest[] {
  const folders = foldersAbove(path).filter((folder) => project.has(folder, "package.json"));
  return folders.map((folder) => {
    const fields = project.manifest(folder, "package.json");
    const scripts = Object.entries(fieldsOf(fields.scripts)).filter(
      (entry): entry is [string, string] => typeof entry[1] === "string",
    );
    const dependencies = Object.keys({
      ...fieldsOf(fields.dependencies),
      ...fieldsOf(fields.devDependencies),
    });
    return { folder, scripts: new Map(scripts), dependencies: new Set(dependencies), fields };
  });
}

/** The package manager that the nearest `packageManager` field or lockfile names. */
export function packageManager(project: Project, manifests: readonly Manifest[]): PackageManager {
  for (const { folder, fields } of manifests) {
    const named = typeof fields.packageManager === "string" ? fields.packageManager : "";
    const found =
      MANAGER_FILES.find(([, manager]) => named.startsWith(`${manager}@`)) ??
      MANAGER_FILES.find(([file]) => project.has(folder, file));
    if (found) return found[1];
  }
  return "npm";
}

/** The words that start an installed program in the folder of the first manifest. */
export function programWords(project: Project, manifests: readonly Manifest[], program: string): string[] {
  const manager = packageManager(project, manifests);
  if (manager === "pnpm") return ["pnpm", "exec", program];
  if (manager !== "yarn") return [manager === "bun" ? "bunx" : "npx", program];
  // Since version 2, Yarn shows a workspace only its own programs unless asked for the top level's.
  const [own, ...above] = manifests;
  const isTopLevel =
    !own?.dependencies.has(program) &&
    above.some(({ folder, dependencies }) => dependencies.has(program) && project.has(folder, ".yarnrc.yml"));
  if (isTopLevel) return ["yarn", "run", "-T", program];
  // A script of the same name would be run instead of the program.
  return own?.scripts.has(program) ? ["yarn", "exec", "--", program] : ["yarn", program];
}

/** The command that runs a script of the first manifest, with more arguments for its last program. */
export function scriptCommand(
  project: Project,
  manifests: readonly Manifest[],
  name: string,
  words: readonly string[],
): string {
  const manager = packageManager(project, manifests);
  // `bun test` is Bun's own runner, not the script.
  const run = name === "test" && manager !== "bun" ? [] : ["run"];
  return commandLine(manager, run, name, manager === "npm" && words.length > 0 ? ["--"] : [], words);
}
