import { basename } from "node:path";
import type { Diagnostic, Inventory, InventoryFile, Settings } from "@firstread/contracts";
import { syntaxOf } from "@firstread/contracts";
import { buildFileGraph, updateFileGraph } from "@firstread/graph";
import { indexPaths } from "@firstread/retrieval/internal/indexing";
import { collectGarbage } from "../cache/collect.js";
import { collectUnused } from "../cache/unused.js";
import type { CacheWriter } from "../cache/writer.js";
import type { StoreContext } from "../context.js";
import { once } from "../once.js";
import { documentKey, type Segment } from "../segment/segment.js";
import { openSegmentedText } from "../segment/segmented-text.js";
import { type ExtractedDocument, writeSegment } from "../segment/write-segment.js";
import { openSourceTree } from "../source-tree.js";
import { encodeView, View } from "../view.js";
import { extractAll } from "./extraction-pool.js";
import { createNameFinder } from "./find-names.js";
import { readGitFacts } from "./git-facts.js";
import { isAnyParserBack, isMissingParser } from "./missing-parsers.js";
import { SegmentSet } from "./segment-set.js";
import { openSiblingView } from "./sibling-view.js";

/** What a running build has extracted and not yet stored. A partial answer may read it. */
export interface Unsaved {
  documents: ExtractedDocument[];
  words: Set<string>;
}

/** What a new view is made from. */
interface BuildInput extends StoreContext {
  writer: CacheWriter;
  previous: View | undefined;
  /** Documents that were extracted since `previous`, and are only in memory. */
  recent: Segment | undefined;
  unsaved: Unsaved;
  /** False in a rebuild, which may have been unable to remove a damaged file. */
  trustsStored: boolean;
  inventory: Inventory;
  scanState(): Uint8Array;
  settings: Settings;
  gitStamp: string;
}

/** Bounds the memory of a build: a segment is written whenever this many postings have gathered. */
const POSTINGS_PER_SEGMENT = 8_000_000;

async function extractMissing(
  segments: SegmentSet,
  keys: readonly string[],
  input: BuildInput,
): Promise<void> {
  const wanted = new Map<string, InventoryFile>();
  input.inventory.files.forEach((file, id) => {
    const key = keys[id] ?? "";
    if (segments.missing.has(key)) wanted.set(key, file);
  });
  const jobs = [...wanted.values()]
    .sort((a, b) => Number(b.role === "source") - Number(a.role === "source"))
    .map((file) => ({ root: input.layout.root, file }));

  const { documents: pending, words } = input.unsaved;
  let postings = 0;
  let done = 0;
  const flush = (): void => {
    if (pending.length > 0) segments.add(writeSegment(pending.splice(0), words));
    postings = 0;
  };
  await extractAll(
    jobs,
    ({ document, newWords }) => {
      for (const word of newWords) words.add(word);
      if (document) pending.push(document);
      postings += document?.terms.counts.length ?? 0;
      if (postings > POSTINGS_PER_SEGMENT) flush();
      input.onProgress({ phase: "parse", done: ++done, total: jobs.length });
    },
    input,
  );
  flush();
}

function describeTrouble(
  segments: SegmentSet,
  files: readonly InventoryFile[],
  keys: readonly string[],
): Diagnostic[] {
  const failures = segments.failures();
  const pathsWhere = (test: (key: string) => boolean): string[] =>
    files.filter((_, id) => test(keys[id] ?? "")).map(({ path }) => path);
  const diagnostics: Diagnostic[] = [...new Set(failures.values())].sort().map((failure) => ({
    code: "parse_failed",
    severity: "warning",
    message: `Searched as plain text, without symbols. ${failure}${isMissingParser(failure) ? "" : " Exclude the file in firstread.json if it is not source."}`,
    paths: pathsWhere((key) => failures.get(key) === failure),
  }));
  diagnostics.push({
    code: "changed_while_indexing",
    severity: "warning",
    message:
      "Changed while being indexed, so only the path is searched. Ask again once the writing has stopped.",
    paths: pathsWhere((key) => segments.missing.has(key)),
  });
  return diagnostics.filter(({ paths }) => paths.length > 0);
}

/** Publishes a view of the inventory, reusing every document, link and commit that is already stored. */
export async function buildView(input: BuildInput): Promise<View> {
  const { layout, writer, previous, inventory, settings, gitStamp } = input;
  const { files } = inventory;
  const sibling = !previous && input.trustsStored ? openSiblingView(layout, files.length) : undefined;
  const base = previous ?? sibling;
  const before = base?.index();
  const samePaths =
    before?.files.length === files.length && files.every(({ path }, id) => path === before.files[id]?.path);
  const sameHistory =
    samePaths &&
    previous?.header.gitStamp === gitStamp &&
    // Git's failure may have been a passing one.
    previous.history().diagnostics.length === 0 &&
    before.settings.limits?.historyCommits === settings.limits?.historyCommits;
  const gitFacts = readGitFacts(
    input,
    inventory,
    settings,
    writer,
    sameHistory ? previous.history() : undefined,
  );

  const keys = files.map(documentKey);
  const segments = new SegmentSet(keys, writer);
  try {
    const isParserBack = await isAnyParserBack(base?.header.unparsed);
    segments.wantsParsed = isParserBack;
    for (const segment of previous?.segments ?? []) segments.offer(segment);
    if (input.recent) segments.offer(input.recent);
    if (input.trustsStored) segments.offerStored(layout.folder);
    segments.wantsParsed = false;
    await extractMissing(segments, keys, input);
    input.onProgress({ phase: "link", done: 0, total: 1 });
    segments.compact();
    segments.saveMissing(layout.folder);

    const placement = segments.place(keys);
    const tree = openSourceTree(layout.root, files, segments.segments, placement, Number.POSITIVE_INFINITY);
    const text = once(() => openSegmentedText(segments.segments, placement));
    const graph =
      before && base?.header.isComplete && !isParserBack
        ? await updateFileGraph(before.graph, before, { ...tree, text: text() }, createNameFinder(text))
        : await buildFileGraph(tree);
    const failures = segments.failures();
    const unparsed =
      failures.size === 0 ? [] : files.filter((_, file) => isMissingParser(failures.get(keys[file] ?? "")));
    const bytes = encodeView({
      header: {
        root: layout.root,
        settings,
        gitStamp,
        segments: segments.segments.map(({ name }) => name),
        isComplete: segments.missing.size === 0,
        unparsed: [...new Set(unparsed.map(syntaxOf))],
      },
      scanState: input.scanState(),
      inventory,
      placement,
      pathTerms: samePaths ? before.pathTerms : indexPaths(files.map(({ path }) => path)),
      graph,
      diagnostics: describeTrouble(segments, files, keys),
      ...(await gitFacts),
    });
    const view = new View(writer.publish(basename(layout.viewFile), bytes), segments.segments);
    if (!writer.failure) {
      collectGarbage(layout);
      collectUnused(layout);
    }
    input.onProgress({ phase: "link", done: 1, total: 1 });
    return view;
  } catch (error) {
    segments.release();
    // It writes the commit log, so it must end while the lock is still held.
    await gitFacts;
    throw error;
  } finally {
    sibling?.release();
  }
}
