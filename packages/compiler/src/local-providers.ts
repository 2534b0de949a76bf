import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SemanticSearch } from "@firstread/contracts";
import { loadRules } from "@firstread/rules";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Providers } from "./compile.js";
import { REVIEW_GRAPH_PATH, type SemanticOptions } from "./evidence.js";
import { dataFolderOf } from "./memory/data-folder.js";
import { loadMemory } from "./memory/plan-memory.js";
import { linkIndex } from "./overlays/link-index.js";
import { matchReviewGraph } from "./overlays/review-matches.js";
import { overlaysFolder } from "./overlays/stored.js";
import type { Place } from "./place.js";
import type { CallOptions } from "./repo.js";
import { matchByMeaning } from "./semantic/match-by-meaning.js";
import { openInstalled } from "./semantic/open-installed.js";

/** One repository's rule files, memory, overlays and embeddings, as they are on this machine. */
export class LocalProviders {
  readonly #place: Place;
  readonly #given: SemanticSearch | undefined;
  #installed: Promise<SemanticSearch> | undefined;

  constructor(place: Place, semanticSearch: SemanticSearch | undefined) {
    this.#place = place;
    this.#given = semanticSearch;
  }

  forCall(call: CallOptions & SemanticOptions): Providers {
    const { root, cacheFolder } = this.#place;
    const { env = process.env } = call;
    const hasOverlay = (path: string): boolean => env.FIRSTREAD_OVERLAYS !== "0" && existsSync(path);
    return {
      link(snapshot) {
        const folder = overlaysFolder(root);
        return hasOverlay(folder) ? linkIndex(snapshot, folder) : snapshot;
      },
      evidence: {
        overlays: (index, task) =>
          hasOverlay(join(root, REVIEW_GRAPH_PATH)) ? matchReviewGraph(this.#place, index, task) : undefined,
        embeddings: (index, task) =>
          call.semantic ? matchByMeaning(() => this.semanticSearch(), index, task, call) : undefined,
      },
      memory: () => loadMemory(dataFolderOf(root)),
      rules: (paths) =>
        loadRules(root, { paths, env, cacheFolder: repositoryCacheFolder(root, cacheFolder) }),
    };
  }

  /** The search that the caller gave, else that of the installed `@firstread/embeddings`. */
  async semanticSearch(): Promise<SemanticSearch> {
    if (this.#given) return this.#given;
    this.#installed ??= openInstalled(this.#place).catch((error: unknown) => {
      // A server that outlives the package's installation finds it on the next call.
      this.#installed = undefined;
      throw error;
    });
    return this.#installed;
  }

  /** Releases the model, unless it is the caller's. */
  async close(): Promise<void> {
    await (await this.#installed?.catch(() => undefined))?.close();
  }
}
