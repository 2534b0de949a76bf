import { basename, dirname, join } from "node:path";
import type { GitLocation } from "@firstread/contracts";
import { locateGit } from "@firstread/inventory";
import { stateFolders } from "@firstread/state";
import { EXTRACTOR_VERSION } from "@firstread/syntax";
import { checksum } from "../format/bytes.js";

/** Raise this whenever the same files would be stored, redacted, tokenized or linked differently. */
const FORMAT_VERSION = 3;

/** Names the folder of an index, so that an upgrade never reads what another version extracted. */
export const INDEX_VERSION = `v${FORMAT_VERSION}.${EXTRACTOR_VERSION}`;

/** One working tree's place in the cache. */
export interface CacheLayout {
  root: string;
  git: GitLocation | undefined;
  /** Holds every version's folder for this repository. */
  repositoryFolder: string;
  /** Holds this version's segments, commit log and lock, which worktrees share, and their views. */
  folder: string;
  viewFile: string;
}

export const SEGMENT_SUFFIX = ".segment";
export const VIEW_SUFFIX = ".view";

/** The first release named its folders so, and `clean` must find them. A view also records its root, so a clash is harmless. */
function folderName(label: string, path: string): string {
  const digest = [path, `${path}${path}`].map((text) =>
    checksum(Buffer.from(text)).toString(16).padStart(8, "0"),
  );
  return `${label.replace(/[^\w-]/g, "").slice(0, 32) || "root"}-${digest.join("")}`;
}

/** The folder below which every repository's index lies. */
export function indexesFolder(cacheFolder: string = stateFolders().cache): string {
  return join(cacheFolder, "index");
}

export function cacheLayout(root: string, cacheFolder: string | undefined): CacheLayout {
  const git = locateGit(root);
  const identity = git?.commonDir ?? root;
  const label = basename(basename(identity) === ".git" ? dirname(identity) : identity);
  const repositoryFolder = join(indexesFolder(cacheFolder), folderName(label, identity));
  const folder = join(repositoryFolder, INDEX_VERSION);
  return {
    root,
    git,
    repositoryFolder,
    folder,
    viewFile: join(folder, folderName(basename(root), root) + VIEW_SUFFIX),
  };
}

/** The folder for all that is cached of one repository, which `cleanCache` removes. It may not exist yet. */
export function repositoryCacheFolder(root: string, cacheFolder?: string): string {
  return cacheLayout(root, cacheFolder).repositoryFolder;
}
