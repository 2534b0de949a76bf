import type { Inventory, InventoryFile } from "@firstread/contracts";
import type { Unsaved } from "../build/build-view.js";
import { extractInline } from "../build/extraction-pool.js";
import { readGitFacts } from "../build/git-facts.js";
import type { CacheLayout } from "../cache/layout.js";
import type { Underway } from "../refresher.js";
import { documentKey } from "../segment/segment.js";
import { scanTree, stateOf, type TreeState } from "../staleness.js";
import type { View } from "../view.js";
import { assemblePartialView, gatherSegments } from "./assemble.js";
import { isOutOfReach } from "./out-of-reach.js";
import { valueBy } from "./value-by.js";

/** The share of the remaining time that goes to reading; the rest is for assembling and the query. */
const READING_SHARE = 0.6;
/** Bounds the memory, and the time that assembling takes. */
const MAX_SKIMMED_POSTINGS = 2_000_000;
/**
 * Source is skimmed up to this many postings however late it is, and any file up to the second figure:
 * a late answer is better than one from paths alone.
 */
const LEAST_SOURCE_POSTINGS = 1_000_000;
const LEAST_POSTINGS = 200_000;
/** How long past its deadline a call waits for the list of files, without which its answer is empty. */
const LISTING_GRACE_MS = 20_000;
/** Calls in quick succession, such as a plan and its pack, share one view. */
const REUSE_MS = 2000;

const NO_FILES: Inventory = { files: [], skipped: [], diagnostics: [] };
const NOT_SCANNED: TreeState = {
  inventory: NO_FILES,
  scanState: new Uint8Array(),
  settings: {},
  gitStamp: "",
};

/**
 * Makes views for calls that cannot wait for a refresh. They live in memory and are never stored.
 * Files that no build has parsed yet are skimmed: their words are counted, which is many times faster.
 */
export class PartialViews {
  readonly #layout: CacheLayout;
  readonly #underway: () => Underway;
  readonly #skimmed: Unsaved = { documents: [], words: new Set() };
  #skimmedPostings = 0;
  #scan: Promise<TreeState | undefined> | undefined;
  #last: { view: View; state: TreeState; time: number } | undefined;

  constructor(layout: CacheLayout, underway: () => Underway) {
    this.#layout = layout;
    this.#underway = underway;
  }

  /** The tree as it is now. It starts from any scan that is done or running, and so seldom reads a file. */
  #currentState(): Promise<TreeState | undefined> {
    const { previous, scan } = this.#underway();
    const stored = previous && stateOf(previous);
    this.#scan = (this.#scan ?? scan ?? Promise.resolve(undefined))
      .catch(() => undefined)
      .then(async (scanned) => {
        const known = scanned ?? stored;
        return (await scanTree(this.#layout, known)) ?? known;
      });
    return this.#scan;
  }

  /** The files with no parse yet, each content once. */
  #unparsed({ files }: Inventory): InventoryFile[] {
    const { previous, unsaved } = this.#underway();
    const stored = gatherSegments(this.#layout, files.map(documentKey), previous);
    stored.release();
    for (const { key } of unsaved?.documents ?? []) stored.missing.delete(key);
    return files.filter((file) => stored.missing.delete(documentKey(file)));
  }

  /** Skims source until one time, and other files until another. */
  async #skim(
    files: InventoryFile[],
    sourceUntil: number,
    restUntil: number,
    over: AbortSignal,
  ): Promise<void> {
    const skimmed = new Set(this.#skimmed.documents.map(({ key }) => key));
    // The queue is taken from its end: source first, and from the side that the parsers will reach last.
    const queue = files
      .filter((file) => !skimmed.has(documentKey(file)))
      .sort((a, b) => Number(a.role === "source") - Number(b.role === "source"))
      .map((file) => ({ root: this.#layout.root, file, failure: "Not parsed yet." }));
    const isOver = (): boolean => {
      const isSource = queue.at(-1)?.file.role === "source";
      if (this.#skimmedPostings < (isSource ? LEAST_SOURCE_POSTINGS : LEAST_POSTINGS)) return false;
      return (
        this.#skimmedPostings > MAX_SKIMMED_POSTINGS ||
        performance.now() > (isSource ? sourceUntil : restUntil)
      );
    };
    if (isOver()) return;
    await extractInline(
      queue,
      ({ document, newWords }) => {
        for (const word of newWords) this.#skimmed.words.add(word);
        if (document) this.#skimmed.documents.push(document);
        this.#skimmedPostings += document?.terms.counts.length ?? 0;
        if (isOver()) queue.length = 0;
      },
      over,
    );
  }

  /**
   * A held view: shortly before the deadline, or as soon as the source is skimmed if the build cannot end
   * by then. Undefined once `over` says that it is no longer wanted.
   */
  async by(deadline: number, over: AbortSignal): Promise<View | undefined> {
    const state = (await valueBy(this.#currentState(), deadline + LISTING_GRACE_MS, over)) ?? NOT_SCANNED;
    if (over.aborted) return undefined;
    const { inventory, settings } = state;
    const unparsed = this.#unparsed(inventory);
    const isWaitInVain = isOutOfReach(unparsed.length, deadline);
    const due = isWaitInVain ? performance.now() : deadline;
    if (this.#last?.state === state && due - this.#last.time < REUSE_MS) return this.#last.view.hold();

    const gitFacts =
      state === NOT_SCANNED
        ? undefined
        : readGitFacts(this.#layout, inventory, settings, this.#underway().writer, undefined);
    const readUntil = performance.now() + (deadline - performance.now()) * READING_SHARE;
    const waitUntil = isWaitInVain ? 0 : readUntil;
    await this.#skim(unparsed, readUntil, waitUntil, over);
    // The parsers may use what time is left, and on a small repository finish in it.
    await valueBy(new Promise(() => {}), waitUntil, over);
    if (over.aborted) return undefined;

    const input = { layout: this.#layout, state, ...this.#underway(), skimmed: this.#skimmed, deadline };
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
