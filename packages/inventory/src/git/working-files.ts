import { createHash } from "node:crypto";
import { type BigIntStats, lstatSync } from "node:fs";
import { join } from "node:path";
import type { GitLocation, InventoryFile } from "@firstread/contracts";
import { toFsPath } from "../text/fs-path.js";
import { hashBlobAs } from "../text/hash.js";
import { readRegularFile } from "../text/read-file.js";
import { readGitConfig } from "./config.js";
import { type IndexEntry, readIndexFile } from "./index-file.js";
import { kindOfMode } from "./objects.js";

function exactStats(path: string): BigIntStats | undefined {
  try {
    return lstatSync(toFsPath(path), { bigint: true });
  } catch {
    return undefined;
  }
}

/** By git folder, for one version of its index. Every edit asks, and must not cost a reading of the whole index. */
const overlooked = new Map<string, { stamp: string; ids: Map<string, string> }>();
const MAX_REMEMBERED = 8;

/** What git would store for a file, by each conversion that can be undone without running a program. */
function storedForms(bytes: Buffer, hasLfs: boolean): Buffer[] {
  const text = bytes.toString("latin1");
  const withLf = text.replaceAll("\r\n", "\n");
  const forms = new Set(
    [text, withLf].flatMap((form) => [form, form.replace(/\$Id: [0-9a-f]{40,64} \$/g, () => "$Id$")]),
  );
  if (hasLfs) {
    const digest = createHash("sha256").update(bytes).digest("hex");
    forms.add(`version https://git-lfs.github.com/spec/v1\noid sha256:${digest}\nsize ${bytes.length}\n`);
  }
  return [...forms].map((form) => Buffer.from(form, "latin1"));
}

/** Relates files below a root to git's index, reading config and index only when an answer needs them. */
export class WorkingFiles {
  readonly location: GitLocation;
  /** The root's path in the work tree: `pkg/`, or nothing. */
  readonly prefix: string;
  #config: ReadonlyMap<string, string> | undefined;
  #index: { entries: Map<string, IndexEntry>; writtenNs: bigint } | undefined;

  constructor(location: GitLocation, prefix: string) {
    this.location = location;
    this.prefix = prefix;
  }

  /** Whether the index has the path. */
  isTracked(path: string): boolean {
    return this.#readIndex().entries.has(this.prefix + path);
  }

  /** Whether a sparse checkout leaves the path out. */
  isOutsideCheckout(path: string): boolean {
    const { entries } = this.#readIndex();
    const entry = entries.get(this.prefix + path);
    return entry?.skipWorktree ?? this.#folders(path).some((folder) => entries.has(`${folder}/`));
  }

  /** The index's id for a file that git has been told not to look at, with `--assume-unchanged` or `--skip-worktree`. */
  overlookedId(path: string): string | undefined {
    const { gitDir } = this.location;
    const stats = exactStats(join(gitDir, "index"));
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
    if (overlooked.get(gitDir)?.stamp !== stamp) {
      const marked = [...this.#readIndex().entries.values()].filter(
        (entry) => entry.assumedUnchanged || entry.skipWorktree,
      );
      if (overlooked.size >= MAX_REMEMBERED) overlooked.clear();
      overlooked.set(gitDir, { stamp, ids: new Map(marked.map((entry) => [entry.path, entry.id])) });
    }
    return overlooked.get(gitDir)?.ids.get(this.prefix + path);
  }

  /** Whether the path belongs to a submodule's repository. */
  isInSubmodule(path: string): boolean {
    const { entries } = this.#readIndex();
    return this.#folders(path).some((folder) => kindOfMode(entries.get(folder)?.mode ?? 0) === "submodule");
  }

  /** The one of these blobs that the file is a checkout of, allowing for eol conversion and filters. */
  findContent(file: InventoryFile, ids: ReadonlySet<string>): string | undefined {
    if (ids.has(file.hash)) return file.hash;
    const staged = this.stagedId(file.path);
    if (staged && ids.has(staged)) return staged;
    return this.#hashFromDisk(file.path).find((id) => ids.has(id));
  }

  /** The index's id for a file untouched since git saw it. This holds whatever filter wrote the file. */
  stagedId(path: string): string | undefined {
    const stats = exactStats(this.#absolute(path));
    const writtenNs = this.#index?.writtenNs ?? exactStats(join(this.location.gitDir, "index"))?.mtimeNs;
    // The index cannot vouch for a file as young as itself, so after a fresh edit it is not even read.
    if (!stats || writtenNs === undefined || stats.mtimeNs >= writtenNs) return undefined;
    const entry = this.#readIndex().entries.get(this.prefix + path);
    if (!entry || entry.stage > 0) return undefined;
    const sameTimes =
      stats.mtimeNs === entry.mtimeNs && (stats.ctimeNs === entry.ctimeNs || process.platform === "win32");
    return sameTimes && Number(stats.size) === entry.size ? entry.id : undefined;
  }

  #hashFromDisk(path: string): string[] {
    const bytes = readRegularFile(this.#absolute(path));
    if (!bytes) return [];
    const algorithm = this.#readConfig().get("extensions.objectformat") === "sha256" ? "sha256" : "sha1";
    return storedForms(bytes, this.#readConfig().has("filter.lfs.clean")).map((form) =>
      hashBlobAs(algorithm, form),
    );
  }

  #absolute(path: string): string {
    return join(this.location.workTree, this.prefix + path);
  }

  /** The folders above a path, relative to the work tree. */
  #folders(path: string): string[] {
    const names = (this.prefix + path).split("/");
    return names.slice(1).map((_, depth) => names.slice(0, depth + 1).join("/"));
  }

  #readConfig(): ReadonlyMap<string, string> {
    this.#config ??= readGitConfig(this.location);
    return this.#config;
  }

  #readIndex(): { entries: Map<string, IndexEntry>; writtenNs: bigint } {
    if (!this.#index) {
      const { entries, writtenNs } = readIndexFile(this.location, this.#readConfig());
      this.#index = { entries: new Map(entries.map((entry) => [entry.path, entry])), writtenNs };
    }
    return this.#index;
  }
}
