import { spawnSync } from "node:child_process";
import { type FileId, InputError, type RepoIndex } from "@firstread/contracts";
import { decodeText, redactSecrets } from "@firstread/inventory";

/** An index that can read its files. */
export interface ReadableIndex {
  index: RepoIndex;
  /** Reads files ahead, with one git process for all of them. */
  preload(paths: readonly string[]): void;
}

/** The objects that git knows by these names, with one process. */
export function readBlobs(clone: string, names: readonly string[]): (Buffer | undefined)[] {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const { stdout, status } = spawnSync("git", ["-C", clone, "cat-file", "--batch"], {
    input: `${names.join("\n")}\n`,
    env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" },
    maxBuffer: 2 ** 30,
  });
  if (status !== 0)
    throw new InputError("git_failed", `git cannot read the files of ${clone}. Clone it again.`);
  let at = 0;
  return names.map(() => {
    const start = stdout.indexOf("\n", at) + 1;
    const size = stdout.toString("latin1", at, start).match(/^\w+ blob (\d+)\n$/)?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : stdout.subarray(start, at - 1);
  });
}

/** Gives a snapshot the text of a commit's files, decoded and redacted as the product's own index does. */
export function withText(snapshot: RepoIndex, clone: string, commit: string): ReadableIndex {
  const texts = new Map<string, string | undefined>();
  const preload = (paths: readonly string[]): void => {
    const unread = [...new Set(paths)].filter((path) => !texts.has(path) && !path.includes("\n"));
    const blobs =
      unread.length === 0
        ? []
        : readBlobs(
            clone,
            unread.map((path) => `${commit}:${path}`),
          );
    unread.forEach((path, at) => {
      const text = blobs[at] && decodeText(blobs[at]);
      texts.set(path, text && redactSecrets(text, path));
    });
  };
  const readText = (file: FileId): string | undefined => {
    const path = snapshot.files[file]?.path ?? "";
    preload([path]);
    return texts.get(path);
  };
  return { index: Object.assign(Object.create(snapshot), { readText }), preload };
}
