import type { FileChange, FileId, InventoryFile, RepoIndex } from "@firstread/contracts";
import { updateFileGraph } from "@firstread/graph";
import { listChangesAmong, Pacer } from "@firstread/inventory/internal";
import type { StoreContext } from "../context.js";
import { Container } from "../format/container.js";
import { Segment } from "../segment/segment.js";
import { openSegmentedText, type Placement } from "../segment/segmented-text.js";
import { type ExtractedDocument, writeSegment } from "../segment/write-segment.js";
import { openSourceTree } from "../source-tree.js";
import type { TreeState } from "../staleness.js";
import type { OpenIndex, View } from "../view.js";
import { createExtractor } from "./extract.js";
import { needsWorker } from "./extraction-pool.js";
import { createNameFinder } from "./find-names.js";
import { nameSegment } from "./segment-set.js";

/** An edited file, as it was extracted. */
interface Edit {
  file: InventoryFile;
  document: ExtractedDocument;
  words: string[];
}

type Edits = ReadonlyMap<FileId, Edit>;

/** Undefined if a file is for a worker, or does not parse or has changed again, which a stored view reports. */
async function extractEdits(
  { root, files: before }: RepoIndex,
  files: readonly InventoryFile[],
  earlier: Edits | undefined,
): Promise<Edits | undefined> {
  const edits = new Map<FileId, Edit>();
  const pacer = new Pacer();
  for (let id = 0; id < files.length; id++) {
    const file = files[id] as InventoryFile;
    if (file === before[id] || file.hash === before[id]?.hash) continue;
    const known = earlier?.get(id);
    if (known?.file.hash === file.hash) {
      edits.set(id, known);
      continue;
    }
    if (needsWorker({ root, file })) return undefined;
    // An extractor of its own reports every word of the file as new.
    const { document, newWords } = await createExtractor()({ root, file });
    if (!document || document.failure) return undefined;
    edits.set(id, { file, document, words: newWords });
    if (pacer.isDue()) await pacer.pause();
  }
  return edits;
}

function placeEdits({ segments, documents }: Placement, edits: Edits, segment: number): Placement {
  const placement = { segments: segments.slice(), documents: documents.slice() };
  [...edits.keys()].forEach((file, document) => {
    placement.segments[file] = segment;
    placement.documents[file] = document;
  });
  return placement;
}

/** Undefined when git cannot be read, which a stored view reports. */
async function changesAfter(
  base: RepoIndex,
  edited: readonly string[],
  { inventory }: TreeState,
  context: StoreContext,
): Promise<FileChange[] | undefined> {
  const known = base.changes.flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
  try {
    const git = await context.git();
    return git ? await listChangesAmong(git, base.root, inventory, new Set([...known, ...edited])) : [];
  } catch {
    return undefined;
  }
}

/**
 * A stored view with a few files replaced, in memory. It answers as a view stored now would, and costs only
 * those files' work: whatever was derived from the other files is shared with the stored view.
 */
export class EditedView implements OpenIndex {
  /** The edited files' documents. */
  readonly segment: Segment;
  readonly #base: View;
  readonly #edits: Edits;
  readonly #index: RepoIndex;

  /** Undefined when the state needs a new stored view. `previous` was made from the same `base`. */
  static async make(
    base: View,
    previous: EditedView | undefined,
    state: TreeState,
    context: StoreContext,
  ): Promise<EditedView | undefined> {
    if (!state.editedFolders || !base.header.isComplete || base.header.gitStamp !== state.gitStamp)
      return undefined;
    const stored = base.index();
    const { files } = state.inventory;
    const earlier = previous ? previous.#edits : undefined;
    const edits = await extractEdits(stored, files, earlier);
    if (!edits) return undefined;
    if (earlier?.size === edits.size && [...edits].every(([id, edit]) => earlier.get(id) === edit))
      return previous;

    const all = [...edits.values()];
    const paths = all.map(({ file }) => file.path);
    const isTroubled = stored.diagnostics.some(
      ({ code, paths: troubled }) =>
        code === "git_unreadable" || troubled.some((path) => paths.includes(path)),
    );
    const changes = isTroubled ? undefined : await changesAfter(stored, paths, state, context);
    if (!changes) return undefined;

    const bytes = writeSegment(
      all.map(({ document }) => document),
      new Set(all.flatMap(({ words }) => words)),
    );
    const segment = new Segment(nameSegment(), new Container(bytes));
    const segments = [...base.segments, segment];
    const placement = placeEdits(base.placement(), edits, segments.length);
    const own = openSourceTree(stored.root, files, segments, placement);
    const tree = {
      files,
      fileId: stored.fileId,
      pathTerms: stored.pathTerms,
      facts: (file: FileId) => (edits.has(file) ? own : stored).facts(file),
      readText: (file: FileId) => (edits.has(file) ? own : stored).readText(file),
    };
    const text = openSegmentedText(segments, placement);
    const before = previous?.index() ?? stored;
    const graph = await updateFileGraph(
      before.graph,
      before,
      { ...tree, text },
      createNameFinder(() => text),
    );
    return new EditedView(base, edits, segment, { ...stored, ...tree, text, graph, changes });
  }

  private constructor(base: View, edits: Edits, segment: Segment, index: RepoIndex) {
    this.#base = base;
    this.#edits = edits;
    this.segment = segment;
    this.#index = index;
  }

  index(): RepoIndex {
    return this.#index;
  }

  hold(): this {
    this.#base.hold();
    return this;
  }

  release(): void {
    this.#base.release();
  }
}
