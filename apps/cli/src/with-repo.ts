import type { Repo } from "@firstread/compiler";
import { resolveRoot } from "@firstread/inventory";
import { connectRepo } from "@firstread/resident/internal/caller";
import { type Progress, withProgressBar } from "./progress-bar.js";

/** Lends a repository for one piece of work, with a progress bar while it is indexed. Its resident answers, if it has one. */
export function withRepo<T>(
  dir: string | undefined,
  work: (repo: Repo, onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  return withProgressBar(async (onProgress) => {
    const root = resolveRoot(dir);
    let own: Promise<Repo> | undefined;
    const openOwn = (): Promise<Repo> => {
      own ??= import("./engine.js").then(({ openRepo }) => openRepo(root, { onProgress }));
      return own;
    };
    try {
      return await work(connectRepo(root, openOwn, { onProgress }), onProgress);
    } finally {
      await (await own)?.close();
    }
  });
}
