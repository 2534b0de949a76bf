import { openRepo, type Repo } from "@firstread/compiler";
import { type Progress, withProgressBar } from "./progress-bar.js";

/** Opens a repository for one piece of work, with a progress bar while it is indexed. */
export function withRepo<T>(
  dir: string | undefined,
  work: (repo: Repo, onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  return withProgressBar(async (onProgress) => {
    const repo = openRepo(dir, { onProgress });
    try {
      return await work(repo, onProgress);
    } finally {
      await repo.close();
    }
  });
}
