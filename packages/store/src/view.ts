// A view is one working tree's index: its file list, where each file's document lies, and what is derived from them.
import { dirname, join } from "node:path";
import type {
  Diagnostic,
  FileChange,
  FileGraph,
  Inventory,
  PackedLists,
  RepoIndex,
  Settings,
  SkippedFile,
} from "@firstread/contracts";
import { fileSections, readFiles } from "./file-table.js";
import { DamagedCacheError } from "./format/bytes.js";
import { Container, encodeContainer, jsonSection, listSections } from "./format/container.js";
import { once } from "./once.js";
import { Segment } from "./segment/segment.js";
import { openSegmentedText, type Placement } from "./segment/segmented-text.js";
import { openSourceTree } from "./source-tree.js";

/** What decides whether a view is current, and what it keeps alive. */
export interface ViewHeader {
  root: string;
  settings: Settings;
  /** Changes whenever the history or the comparison with HEAD may have. */
  gitStamp: string;
  segments: string[];
  /** False when a file changed between the scan and its reading. */
  isComplete: boolean;
  /** The languages whose parser could not be loaded. */
  unparsed?: string[];
}

/** History as a view stores it. */
export interface StoredHistory {
  files: PackedLists;
  terms: PackedLists;
  /** Abbreviated ids of {@link COMMIT_ID_LENGTH} characters, joined. */
  ids: string;
  diagnostics: Diagnostic[];
}

export const COMMIT_ID_LENGTH = 12;

/** Everything in a view. */
interface ViewContents {
  header: ViewHeader;
  scanState: Uint8Array;
  inventory: Inventory;
  placement: Placement;
  pathTerms: PackedLists;
  graph: FileGraph;
  history: StoredHistory;
  changes: FileChange[];
  /** Besides those of the inventory and the history. */
  diagnostics: Diagnostic[];
}

export function encodeView(contents: ViewContents): Buffer {
  const { inventory, history } = contents;
  return encodeContainer({
    header: jsonSection(contents.header),
    scanState: contents.scanState,
    ...fileSections(inventory.files),
    skipped: jsonSection(inventory.skipped),
    changes: jsonSection(contents.changes),
    diagnostics: jsonSection([inventory.diagnostics, history.diagnostics, contents.diagnostics]),
    fileSegments: contents.placement.segments,
    fileDocuments: contents.placement.documents,
    ...listSections("pathTerms", contents.pathTerms),
    ...listSections("imports", contents.graph.imports),
    ...listSections("importedBy", contents.graph.importedBy),
    ...listSections("commitFiles", history.files),
    ...listSections("commitTerms", history.terms),
    commitIds: Buffer.from(history.ids, "latin1"),
  });
}

/** An index whose files stay open between `hold` and `release`. */
export interface OpenIndex {
  index(): RepoIndex;
  hold(): this;
  release(): void;
}

/** An open view. Each part is decoded when first asked for. */
export class View implements OpenIndex {
  readonly container: Container;
  readonly header: ViewHeader;
  readonly segments: readonly Segment[];
  /** Diagnostics of this process alone, which are never stored. */
  readonly notices: Diagnostic[] = [];

  /** Undefined when there is no such file. Its segments lie beside it. */
  static open(viewFile: string): View | undefined {
    const container = Container.open(viewFile);
    if (!container) return undefined;
    const opened = [container];
    try {
      const segments = container.json<ViewHeader>("header").segments.map((name) => {
        const stored = Container.open(join(dirname(viewFile), name));
        if (!stored) throw new DamagedCacheError("A segment is missing.");
        opened.push(stored);
        return new Segment(name, stored);
      });
      return new View(container, segments);
    } catch (error) {
      for (const each of opened) each.close();
      throw error;
    }
  }

  /** Takes over the container, and one hold on each segment. */
  constructor(container: Container, segments: readonly Segment[]) {
    this.container = container;
    this.header = container.json("header");
    this.segments = segments;
  }

  readonly scanState = once((): Uint8Array => this.container.bytes("scanState"));
  readonly #diagnostics = once(() =>
    this.container.json<[Diagnostic[], Diagnostic[], Diagnostic[]]>("diagnostics"),
  );

  readonly inventory = once(
    (): Inventory => ({
      files: readFiles(this.container),
      skipped: this.container.json<SkippedFile[]>("skipped"),
      diagnostics: this.#diagnostics()[0],
    }),
  );

  readonly history = once(
    (): StoredHistory => ({
      files: this.container.lists("commitFiles"),
      terms: this.container.lists("commitTerms"),
      ids: this.container.bytes("commitIds").toString("latin1"),
      diagnostics: this.#diagnostics()[1],
    }),
  );

  readonly placement = once(
    (): Placement => ({
      segments: this.container.integers("fileSegments"),
      documents: this.container.integers("fileDocuments"),
    }),
  );

  readonly index = once((): RepoIndex => {
    const { container, segments, header } = this;
    const { files, skipped } = this.inventory();
    const { files: commitFiles, terms, ids } = this.history();
    const text = once(() => openSegmentedText(segments, this.placement()));
    return {
      ...openSourceTree(header.root, files, segments, this.placement()),
      root: header.root,
      settings: header.settings,
      skipped,
      changes: container.json("changes"),
      diagnostics: [...this.#diagnostics().flat(), ...this.notices],
      get text() {
        return text();
      },
      pathTerms: container.lists("pathTerms"),
      graph: { imports: container.lists("imports"), importedBy: container.lists("importedBy") },
      history: {
        files: commitFiles,
        terms,
        commitId: (commit) => ids.slice(commit * COMMIT_ID_LENGTH, (commit + 1) * COMMIT_ID_LENGTH),
      },
    };
  });

  /** Keeps the files open until a matching {@link release}. */
  hold(): this {
    this.container.hold();
    for (const segment of this.segments) segment.container.hold();
    return this;
  }

  release(): void {
    this.container.close();
    for (const segment of this.segments) segment.container.close();
  }
}
