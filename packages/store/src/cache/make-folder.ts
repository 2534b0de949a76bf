import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makePrivateFolder } from "@firstread/state";
import type { CacheLayout } from "./layout.js";

/**
 * Makes a repository's cache folder, for its owner only. The cache may have been put inside a working
 * tree, so it tells git, and our own scan, to ignore it; otherwise each build would outdate itself.
 */
export function makeCacheFolder({ folder, repositoryFolder }: CacheLayout): void {
  const indexes = dirname(repositoryFolder);
  // A cache folder that was there before us may hold the user's own files.
  const ours = existsSync(dirname(indexes)) ? [indexes] : [indexes, dirname(indexes)];
  makePrivateFolder(folder);
  for (const ignoreFile of ours.map((each) => join(each, ".gitignore"))) {
    if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, "*\n", { mode: 0o600 });
  }
}
