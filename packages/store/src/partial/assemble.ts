import type { Diagnostic } from "@firstread/contracts";
import { buildFileGraph } from "@firstread/graph";
import { indexPaths } from "@firstread/retrieval/internal/indexing";
import type { Unsaved } from "../build/build-view.js";
import type { readGitFacts } from "../build/git-facts.js";
import { mapHistory } from "../build/history.js";
import { SegmentSet } from "../build/segment-set.js";
import type { CacheLayout } from "../cache/layout.js";
import { Container } from "../format/container.js";
import type { Underway } from "../refresher.js";
import { documentKey } from "../segment/segment.js";
import { writeSegment } from "../segment/write-segment.js";
import { openSourceTree } from "../source-tree.js";
import type { TreeState } from "../staleness.js";
import { encodeView, View } from "../view.js";
import { valueBy } from "./value-by.js";

/** What a partial view is made from. */
interface PartialInput extends Underway {
  layout: CacheLayout;
  state: TreeState;
  /** Undefined when not even the list of files is known yet. */
  gitFacts: ReturnType<typeof readGitFacts> | undefined;
  skimmed: Unsaved;
  deadline: number;
}

/** Linking more files than this would take the time that the answer needs. */
const MAX_LINKED_FILES = 20_000;
/** Git gets this long even past the deadline, since without it a diff is empty and a plan worse. */
const GIT_GRACE_MS = 500;

/** What is stored for these documents, by any worktree or process. Whatever is added stays in memory. */
export function gatherSegments(layout: CacheLayout, keys: string[], previous: View | undefined): SegmentSet {
  const segments = new SegmentSet(keys, { publish: (_name, bytes) => new Container(bytes) });
  try {
    for (const segment of previous?.segments ?? []) segments.offer(segment);
    segments.offerStored(layout.folder);
    return segments;
  } catch (error) {
    segments.release();
    throw error;
  }
}

function partialNotice(progress: string): Diagnostic {
  return {
    code: "partial_index",
    severity: "warning",
    message: `This answer is partial, as the index is still being built: ${progress}. Ask again shortly for a complete one.`,
    paths: [],
  };
}

/** A view in memory of every file: parsed if it has been, else skimmed, else known by its path alone. */
export async function assemblePartialView(input: PartialInput): Promise<View> {
  const { layout, state, previous, unsaved, skimmed, gitFacts } = input;
  const { inventory, settings } = state;
  const { files } = inventory;
  const keys = files.map(documentKey);
  const segments = gatherSegments(layout, keys, previous);
  /** Gives the number of files that then have a document. */
  const add = (source: Unsaved | undefined): number => {
    const wanted = source?.documents.filter(({ key }) => segments.missing.has(key)) ?? [];
    if (source && wanted.length > 0) segments.add(writeSegment(wanted, source.words));
    return keys.filter((key) => !segments.missing.has(key)).length;
  };
  try {
    const parsed = add(unsaved);
    const read = add(skimmed);
    const placement = segments.place(keys);
    const tree = openSourceTree(layout.root, files, segments.segments, placement, Number.POSITIVE_INFINITY);
    const unlinked = { offsets: new Uint32Array(files.length + 1), values: new Uint32Array() };
    const isLinked = parsed > 0 && files.length <= MAX_LINKED_FILES;
    const graph = isLinked ? await buildFileGraph(tree) : { imports: unlinked, importedBy: unlinked };
    const pathTerms = indexPaths(files.map(({ path }) => path));
    const git =
      gitFacts && (await valueBy(gitFacts, Math.max(input.deadline, performance.now() + GIT_GRACE_MS)));

    const progress = gitFacts
      ? `of ${files.length} files, ${parsed} are parsed, ${read - parsed} are searched as plain text and ${files.length - read} by path only${git ? "" : "; history and uncommitted changes are not known yet"}`
      : "the files are still being listed";
    const bytes = encodeView({
      header: { root: layout.root, settings, gitStamp: "", segments: [], isComplete: false },
      scanState: new Uint8Array(),
      inventory,
      placement,
      pathTerms,
      graph,
      diagnostics: [partialNotice(progress)],
      ...(git ?? { history: mapHistory([], [], ""), changes: [] }),
    });
    return new View(new Container(bytes), segments.segments);
  } catch (error) {
    segments.release();
    throw error;
  }
}
