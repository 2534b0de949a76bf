// Every query loads this file, so it only looks for evidence. The code that reads it is loaded on demand.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RepoIndex, SemanticSearch } from "@firstread/contracts";
import { type Evidence, REVIEW_GRAPH_PATH, type SemanticOptions } from "./evidence.js";
import { dataFolderOf } from "./memory/data-folder.js";
import type { Place } from "./rules/plan-rules.js";

/** Imported edges cannot be made again from the repository, so they are the user's data and not cache. */
export function overlaysFolder(root: string): string {
  return join(dataFolderOf(root), "overlays");
}

function usesOverlays(): boolean {
  return process.env.FIRSTREAD_OVERLAYS !== "0";
}

/** One repository's evidence from outside its index. */
export class OutsideEvidence {
  readonly #place: Place;
  readonly #given: SemanticSearch | undefined;
  #installed: Promise<SemanticSearch> | undefined;

  constructor(place: Place, semanticSearch: SemanticSearch | undefined) {
    this.#place = place;
    this.#given = semanticSearch;
  }

  /** The index with the imported edges in its graph. */
  async link(index: RepoIndex): Promise<RepoIndex> {
    const folder = overlaysFolder(index.root);
    if (!usesOverlays() || !existsSync(folder)) return index;
    return (await import("./overlays/link-index.js")).linkIndex(index, folder);
  }

  /** The files that code-review-graph's database matches. */
  async reviewGraph(index: RepoIndex, task: string): Promise<Evidence | undefined> {
    if (!usesOverlays() || !existsSync(join(index.root, REVIEW_GRAPH_PATH))) return undefined;
    return (await import("./overlays/review-matches.js")).matchReviewGraph(this.#place, index, task);
  }

  /** The files that are close to the task in meaning, when they were asked for. */
  async meaning(
    index: RepoIndex,
    task: string,
    options: SemanticOptions & { signal?: AbortSignal },
  ): Promise<Evidence | undefined> {
    if (!options.semantic) return undefined;
    const { matchByMeaning } = await import("./semantic/match-by-meaning.js");
    return matchByMeaning(() => this.semanticSearch(), index, task, options);
  }

  /** The search that the caller gave, else that of the installed `@firstread/embeddings`. */
  async semanticSearch(): Promise<SemanticSearch> {
    if (this.#given) return this.#given;
    this.#installed ??= import("./semantic/open-installed.js")
      .then(({ openInstalled }) => openInstalled(this.#place))
      .catch((error: unknown) => {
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
