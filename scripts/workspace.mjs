// Installs and builds the workspace on demand. Everything it prints goes to stderr.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withLock } from "./lock.mjs";

export const root = fileURLToPath(new URL("..", import.meta.url));

const stateFolder = join(root, "node_modules", ".cache", "firstread");
const GENERATED = new Set(["node_modules", "dist", ".turbo"]);

/** @returns {string[]} The folder of every library and app. */
export function packageFolders(workspace = root) {
  return ["packages", "apps"]
    .map((group) => join(workspace, group))
    .filter((group) => existsSync(group))
    .flatMap((group) => readdirSync(group).map((name) => join(group, name)))
    .filter((folder) => existsSync(join(folder, "package.json")));
}

/**
 * @param {string} folder
 * @returns {string[]} Every file below the folder that is not installed or built.
 */
export function sourceFiles(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !GENERATED.has(entry.name))
    .flatMap((entry) =>
      entry.isDirectory() ? sourceFiles(join(folder, entry.name)) : join(folder, entry.name),
    );
}

/**
 * @param {string[]} paths
 * @returns {string} A digest that changes when one of the paths is edited, created or removed.
 */
function fingerprint(paths) {
  const hash = createHash("sha1");
  for (const path of paths) {
    const stat = statSync(path, { throwIfNoEntry: false });
    hash.update(`${path}\0${stat?.size}\0${stat?.mtimeMs}\0`);
  }
  return hash.digest("hex");
}

/**
 * Runs the pinned pnpm at the root, and exits if it fails.
 * @param {string[]} args
 */
export function pnpm(args) {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const result = spawnSync("npx", ["--yes", "--prefer-offline", packageManager, ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 1 << 28,
    shell: process.platform === "win32",
    env: { ...process.env, npm_config_loglevel: "warn", TURBO_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1" },
  });
  if (result.status === 0) return;
  process.stderr.write(`${result.error?.message ?? result.stdout + result.stderr}\n`);
  process.stderr.write(`Set-up failed at \`pnpm ${args.join(" ")}\`; the cause is above.\n`);
  process.exit(1);
}

/**
 * Runs a pnpm command unless its inputs and outputs are as it last left them.
 * @param {{ name: string, notice: string, inputs: string[], outputs: string[], args: string[] }} step
 */
function runWhenStale({ name, notice, inputs, outputs, args }) {
  const stampFile = join(stateFolder, name);
  const isFresh = () =>
    existsSync(stampFile) &&
    readFileSync(stampFile, "utf8") === fingerprint(inputs) &&
    outputs.every((output) => existsSync(output));
  if (isFresh()) return;
  withLock(join(root, ".turbo", "setup.lock"), () => {
    if (isFresh()) return;
    process.stderr.write(`${notice}\n`);
    const stamp = fingerprint(inputs);
    pnpm(args);
    mkdirSync(stateFolder, { recursive: true });
    writeFileSync(stampFile, stamp);
  });
}

/** @param {"build" | "build:types"} task The turbo task to bring up to date. */
export function ensureBuilt(task) {
  const folders = packageFolders();
  const manifests = [root, ...folders].map((folder) => join(folder, "package.json"));
  const lockfile = join(root, "pnpm-lock.yaml");
  runWhenStale({
    name: "install",
    notice: "Installing dependencies...",
    inputs: [lockfile, join(root, "pnpm-workspace.yaml"), ...manifests],
    outputs: [join(root, "node_modules", ".modules.yaml")],
    args: ["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"],
  });
  const sources = [...folders, join(root, "tooling")].flatMap(sourceFiles);
  runWhenStale({
    name: task.replace(":", "-"),
    notice: task === "build" ? "Building..." : "Building type declarations...",
    inputs: [
      lockfile,
      join(root, "tsconfig.base.json"),
      ...sources.filter((path) => !/\.(test\.ts|md)$/.test(path)),
    ],
    outputs: folders.map((folder) => join(folder, "dist")),
    args: ["exec", "turbo", "run", task, "--output-logs=errors-only", "--concurrency=100%"],
  });
}
