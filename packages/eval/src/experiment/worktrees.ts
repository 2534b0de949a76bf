import { randomBytes } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveCommit } from "../git/clones.js";
import { type FileChange, parseNumstat } from "../git/numstat.js";
import { gitFields, gitLines, runGit } from "../git/run-git.js";
import {
  EXPERIMENT_LANES,
  type Experiment,
  type ExperimentLane,
  hashOf,
  type LaneChanges,
  readKeptChanges,
  store,
} from "./session.js";

/** How to start an experiment. */
interface ExperimentOptions {
  /** The folder that holds all experiments. */
  home: string;
  /** Any folder of the repository. */
  repo: string;
  revision?: string;
  prompt: string;
  /** What installing Firstread would write in this worktree, by relative path. */
  setupFiles?(worktree: string): Record<string, string>;
}

const branchOf = (id: string, lane: ExperimentLane): string => `experiment/${id}/${lane}`;

/** Makes two clean worktrees from one commit, each on a new branch. The user's own working tree is not touched. */
export async function startExperiment(options: ExperimentOptions): Promise<Experiment> {
  const [repo = ""] = await gitLines(options.repo, ["rev-parse", "--show-toplevel"]);
  const baseCommit = await resolveCommit(repo, options.revision);
  const time = new Date().toISOString().slice(0, 16).replace(/[-:]/g, "").replace("T", "-");
  const id = `${time}-${randomBytes(2).toString("hex")}`;
  const folder = join(options.home, id);
  mkdirSync(options.home, { recursive: true, mode: 0o700 });
  mkdirSync(folder, { mode: 0o700 });
  try {
    for (const lane of EXPERIMENT_LANES)
      await runGit(repo, [
        "worktree",
        "add",
        "--quiet",
        "-b",
        branchOf(id, lane),
        join(folder, lane),
        baseCommit,
      ]);
    writeFileSync(join(folder, "prompt.txt"), options.prompt, { mode: 0o600 });
    const written = Object.entries(options.setupFiles?.(join(folder, "firstread")) ?? {});
    const setupFiles = Object.fromEntries(written.map(([path, text]) => [path, hashOf(text)]));
    const session = { repo, baseCommit, promptHash: hashOf(options.prompt), setupFiles };
    store(folder, "session", session);
    return { id, folder, ...session };
  } catch (error) {
    for (const lane of EXPERIMENT_LANES) {
      await runGit(repo, ["worktree", "remove", "--force", join(folder, lane)]).catch(() => {});
      await runGit(repo, ["branch", "-D", branchOf(id, lane)]).catch(() => {});
    }
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** Without its own `.git`, git would take an enclosing repository for the worktree. */
function worktreeOf({ folder }: Experiment, lane: ExperimentLane): string | undefined {
  return existsSync(join(folder, lane, ".git")) ? join(folder, lane) : undefined;
}

function contentOf(path: string): Buffer | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

function isSetup({ setupFiles }: Experiment, tree: string, path: string): boolean {
  if (path.endsWith("/")) return false;
  return Object.hasOwn(setupFiles, path) && setupFiles[path] === hashOf(contentOf(join(tree, path)) ?? "");
}

function newFile(tree: string, path: string): FileChange {
  const bytes = contentOf(join(tree, path));
  const text = bytes && !bytes.includes(0) ? bytes.toString("latin1") : "";
  return { path, added: text === "" ? 0 : text.replace(/\n$/, "").split("\n").length, removed: 0 };
}

/** What a lane has changed; undefined if its worktree was removed by hand. */
export async function laneChanges(
  experiment: Experiment,
  lane: ExperimentLane,
): Promise<LaneChanges | undefined> {
  const tree = worktreeOf(experiment, lane);
  if (!tree) return readKeptChanges(experiment, lane);
  const diff = ["diff", "--numstat", "-z", "--no-renames", "--no-ext-diff", "--no-textconv"];
  const tracked = (await gitFields(tree, [...diff, experiment.baseCommit, "--"])).map(parseNumstat);
  const untracked = await gitFields(tree, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const changes = [...tracked, ...untracked.map((path) => newFile(tree, path))].filter(
    ({ path }) => !isSetup(experiment, tree, path),
  );
  return {
    files: changes.length,
    linesAdded: changes.reduce((lines, { added }) => lines + added, 0),
    linesRemoved: changes.reduce((lines, { removed }) => lines + removed, 0),
  };
}

/** The paths that removing a lane's worktree would lose. Ignored ones count, since git has no copy of those either. */
export async function uncommittedPaths(experiment: Experiment, lane: ExperimentLane): Promise<string[]> {
  const tree = worktreeOf(experiment, lane);
  if (!tree) return [];
  const status =
    "status --porcelain -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=none";
  const entries = await gitFields(tree, status.split(" "));
  return entries.map((entry) => entry.slice(3)).filter((path) => !isSetup(experiment, tree, path));
}

/**
 * Removes a lane's worktree, whatever is in it: ask {@link uncommittedPaths} first. Its figures are kept, and
 * so are its commits. Gives the branches that hold them.
 */
export async function removeLane(experiment: Experiment, lane: ExperimentLane): Promise<string[]> {
  const { id, folder, repo, baseCommit } = experiment;
  const tree = worktreeOf(experiment, lane);
  const branch = branchOf(id, lane);
  if (tree) {
    store(folder, `${lane}-changes`, (await laneChanges(experiment, lane)) ?? {});
    const head = await resolveCommit(tree);
    const holders = await gitLines(repo, ["for-each-ref", "--count=1", "--contains", head, "refs/heads"]);
    if (holders.length === 0) await runGit(repo, ["branch", `${branch}-detached`, head]);
    await runGit(repo, ["worktree", "remove", "--force", tree]);
  } else if (!existsSync(join(folder, lane))) {
    // Git may still list a worktree whose folder was deleted by hand.
    await runGit(repo, ["worktree", "remove", join(folder, lane)]).catch(() => {});
  }
  const tip = await resolveCommit(repo, `refs/heads/${branch}`).catch(() => undefined);
  if (tip === baseCommit) await runGit(repo, ["branch", "-D", branch]).catch(() => {});
  return gitLines(repo, ["branch", "--list", "--format=%(refname:short)", `${branch}*`]);
}
