import { InputError, LIMITS, type RepoIndex } from "@firstread/contracts";
import { decodeText, redactSecrets } from "@firstread/inventory";
import type { Change } from "@firstread/rules";
import { gitFields, gitLines } from "../git/run-git.js";
import type { SuiteTask } from "../suite/task.js";
import { readBlobs } from "../tasks/with-text.js";

const STATUSES: Record<string, Change["status"]> = { A: "added", D: "deleted" };

/** Reads the commits of one repository's tasks, and the files of their bases. */
export class CommitReader {
  readonly #clone: string;
  /** Commits of one repository share most of their files. */
  readonly #blobs = new Map<string, Buffer | undefined>();
  readonly #texts = new Map<string, string | undefined>();
  #children: Promise<Map<string, string[]>> | undefined;

  constructor(clone: string) {
    this.#clone = clone;
  }

  /** The changes of the commit that follows a task's base and changes its files. */
  async changesOf({ baseCommit, goldFiles }: SuiteTask): Promise<Change[]> {
    this.#children ??= this.#listChildren();
    for (const commit of (await this.#children).get(baseCommit) ?? []) {
      const fields = await gitFields(this.#clone, [
        "diff-tree",
        "-r",
        "-z",
        "--no-renames",
        "--raw",
        baseCommit,
        commit,
      ]);
      const entries = fields.flatMap((field, at) => {
        const [, , before = "", after = "", status = ""] = field.split(" ");
        return at % 2 === 0 ? [{ path: `${fields[at + 1]}`, before, after, status }] : [];
      });
      if (!goldFiles.every((gold) => entries.some(({ path }) => path === gold))) continue;
      this.#load(entries.flatMap(({ before, after }) => [before, after]));
      return entries.map(({ path, before, after, status }) => ({
        path,
        status: STATUSES[status] ?? "modified",
        before: this.#decode(before),
        after: this.#decode(after),
      }));
    }
    throw new InputError(
      "missing_commit",
      `No commit after ${baseCommit} changes the task's files. Fetch it.`,
    );
  }

  /** A snapshot that can read its files. */
  withText(snapshot: RepoIndex): RepoIndex {
    this.#load(snapshot.files.map(({ hash }) => hash));
    const readText = (id: number): string | undefined => {
      const { hash = "", path = "" } = snapshot.files[id] ?? {};
      if (!this.#texts.has(hash)) {
        const text = this.#decode(hash);
        this.#texts.set(hash, text && redactSecrets(text, path));
      }
      return this.#texts.get(hash);
    };
    return Object.assign(Object.create(snapshot), { readText });
  }

  #load(ids: string[]): void {
    const unread = [...new Set(ids)].filter((id) => !this.#blobs.has(id));
    if (unread.length > 0)
      for (const [at, blob] of readBlobs(this.#clone, unread).entries())
        this.#blobs.set(`${unread[at]}`, blob);
  }

  #decode(id: string): string | undefined {
    const bytes = this.#blobs.get(id);
    return bytes && bytes.length <= LIMITS.maxFileBytes ? decodeText(bytes) : undefined;
  }

  async #listChildren(): Promise<Map<string, string[]>> {
    const children = new Map<string, string[]>();
    for (const line of await gitLines(this.#clone, ["rev-list", "--all", "--no-merges", "--parents"])) {
      const [commit = "", parent = ""] = line.split(" ");
      children.set(parent, [...(children.get(parent) ?? []), commit]);
    }
    return children;
  }
}
