import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export { conceptEmbedder } from "./embedder.js";
export { EXAMPLE_PROJECT, readmeExample } from "./readme.js";

/** Contents by relative path; `null` removes the path. */
export type Files = Record<string, string | Uint8Array | null>;

/** Writes, or removes, files below a folder. */
export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const target = join(folder, path);
    if (content === null) {
      rmSync(target, { recursive: true, force: true });
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
}

/** Makes a folder that is removed when the test file ends. */
export function makeFolder(files: Files = {}): string {
  const folder = mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), "folder-"));
  writeFiles(folder, files);
  return folder;
}

const GIT_SETTINGS = [
  "commit.gpgsign=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "protocol.file.allow=always",
];

/** Runs real git with a fixed identity and date, so that commit ids repeat. Returns its trimmed output. */
export function git(folder: string, ...args: string[]): string {
  const identity = ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "Fixture"],
    [`GIT_${who}_EMAIL`, "fixture@example.com"],
    [`GIT_${who}_DATE`, "2024-01-01T00:00:00Z"],
  ]);
  return execFileSync("git", [...GIT_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...Object.fromEntries(identity) },
  }).trimEnd();
}

/** Applies the files and commits everything. Returns the commit id. */
export function commit(folder: string, message: string, files: Files = {}): string {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}

/** Makes a real git repository with the files in its first commit. */
export function makeRepo(files: Files = {}): string {
  const folder = makeFolder();
  git(folder, "init", "--quiet", "--initial-branch=main");
  commit(folder, "Start", files);
  return folder;
}
