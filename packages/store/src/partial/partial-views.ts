import type { Inventory, InventoryFile } from "@firstread/contracts";
import { readGitFacts } from "../build/git-facts.js";
import type { StoreContext } from "../context.js";
import type { Underway } from "../refresher.js";
import { documentKey } from "../segment/segment.js";
import { scanTree, stateOf, type TreeState } from "../staleness.js";
import type { View } from "../view.js";
import { assemblePartialView, gatherSegments } from "./assemble.js";
import { isOutOfReach } from "./out-of-reach.js";
import { Skimmer } from "./skimmer.js";
import { valueBy } from "./value-by.js";

/** The share of the remaining time that goes to reading; the rest is for assembling and the query. */
const READING_SHARE = 0.6;
/** How long past its deadline a call waits for the list of files, without which its answer is empty. */
const LISTING_GRACE_MS = 20_000;
/** Calls in quick succession, such as a plan and its pack, share one view. */
const REUSE_MS = 2000;

const NO_FILES: Inventory = { files: [], skipped: [], diagnostics: [] };
const NOT_SCANNED: TreeState = {
  inventory: NO_FILES,
  scanState: () => new Uint8Array(),
  settings: {},
  gitStamp: "",
};

/**
 * Makes views for calls that cannot wait for a refresh. They live in memory and are never stored.
 * Files that no build has parsed yet are skimmed.
 */
export class PartialViews {
  readonly #context: StoreContext;
  readonly #underway: () => Underway;
  readonly #skimmer: Skimmer;
  #scan: Promise<TreeState | undefined> | undefined;
  #last: { view: View; state: TreeState; time: number } | undefined;

  constructor(context: StoreContext, underway: () => Underway) {
    this.#context = context;
    this.#underway = underway;
    this.#skimmer = new Skimmer(context.layout.root);
  }

  /** The tree as it is now. It starts from any scan that is done or running, and so seldom reads a file. */
  #currentState(): Promise<TreeState | undefined> {
    const { previous, scan } = this.#underway();
    const stored = previous && stateOf(previous);
    this.#scan = (this.#scan ?? scan ?? Promise.resolve(undefined))
      .catch(() => undefined)
      .then(async (scanned) => {
        const known = scanned ?? stored;
        return (await scanTree(this.#context.layout, known)) ?? known;
      });
    return this.#scan;
  }

  /** The files with no parse yet, each content once. */
  #unparsed({ files }: Inventory): InventoryFile[] {
    const { previous, unsaved } = this.#underway();
    const stored = gatherSegments(this.#context.layout, files.map(documentKey), previous);
    stored.release();
    for (const { key } of unsaved?.documents ?? []) stored.missing.delete(key);
    return files.filter((file) => stored.missing.delete(documentKey(file)));
  }

  /**
   * A held view: shortly before the deadline, or as soon as the source is skimmed if the build cannot end
   * by then. Undefined once `over` says that it is no longer wanted.
   */
  async by(deadline: number, question: string | undefined, over: AbortSignal): Promise<View | undefined> {
    const state = (await valueBy(this.#currentState(), deadline + LISTING_GRACE_MS, over)) ?? NOT_SCANNED;
    if (over.aborted) return undefined;
    const { inventory, settings } = state;
    const files = this.#unparsed(inventory);
    const isWaitInVain = isOutOfReach(files.length, deadline);
    const due = isWaitInVain ? performance.now() : deadline;
    const last = this.#skimmer.needsSearch({ files, question }) ? undefined : this.#last;
    if (last?.state === state && due - last.time < REUSE_MS) return last.view.hold();

    const gitFacts =
      state === NOT_SCANNED
        ? undefined
        : readGitFacts(this.#context, inventory, settings, this.#underway().writer, undefined);
    const readUntil = performance.now() + (deadline - performance.now()) * READING_SHARE;
    const waitUntil = isWaitInVain ? 0 : readUntil;
    const skimmed = await this.#skimmer.skim({
      files,
      question,
      sourceUntil: readUntil,
      restUntil: waitUntil,
      signal: over,
    });
    // The parsers may use what time is left, and on a small repository finish in it.
    await valueBy(new Promise(() => {}), waitUntil, over);
    if (over.aborted) return undefined;

    const input = { layout: this.#context.layout, state, ...this.#underway(), skimmed, deadline };
    const view = await assemblePartialView({ ...input, gitFacts });
    if (over.aborted) return view;
    this.close();
    this.#last = { view: view.hold(), state, time: performance.now() };
    return view;
  }

  close(): void {
    this.#last?.view.release();
    this.#last = undefined;
  }
}
