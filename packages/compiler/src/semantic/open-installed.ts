import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, type SemanticSearch } from "@firstread/contracts";
import { stateFolders } from "@firstread/store";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Place } from "../place.js";

/** Named in a variable, so that no bundler follows it. */
const PACKAGE = "@firstread/embeddings";

interface EmbeddingsPackage {
  openSemanticSearch(options: {
    vectorsFolder: string;
    modelsFolder: string;
    model?: string;
  }): SemanticSearch;
}

function locatePackage(): string {
  try {
    // From Firstread's own place and NODE_PATH, never from the repository, whose code must not run.
    return createRequire(import.meta.url).resolve(PACKAGE);
  } catch {
    throw new InputError(
      "embeddings_not_installed",
      `Semantic search is not installed. It needs onnxruntime-node, and the tarball of ${PACKAGE}, which is not on the npm registry. Follow docs/signals.md in Firstread's clone.`,
    );
  }
}

/** Opens the optional package on a repository's cache. */
export async function openInstalled({ root, cacheFolder }: Place): Promise<SemanticSearch> {
  const { openSemanticSearch }: EmbeddingsPackage = await import(pathToFileURL(locatePackage()).href);
  return openSemanticSearch({
    vectorsFolder: join(repositoryCacheFolder(root, cacheFolder), "vectors"),
    modelsFolder: join(cacheFolder ?? stateFolders().cache, "models"),
    model: process.env.FIRSTREAD_EMBEDDING_MODEL || undefined,
  });
}
