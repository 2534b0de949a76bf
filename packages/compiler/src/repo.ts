import type {
  CheckOptions,
  CheckResult,
  ChecksDraft,
  ChecksResult,
  DiffOptions,
  DiffResult,
  FilesResult,
  IndexProgress,
  IndexResult,
  Inspection,
  LineRange,
  OutlineResult,
  Pack,
  PackOptions,
  Plan,
  PlanOptions,
  ReferencesOptions,
  ReferencesResult,
  RelatedOptions,
  RelatedResult,
  RelatedTestsResult,
  RepoIndex,
  RepoSummary,
  RulesResult,
  SearchOptions,
  SearchResult,
  SemanticSearch,
  TaskType,
  WarmProgress,
  WarmResult,
} from "@firstread/contracts";
import type { RuleOutcome, WorkEvent } from "@firstread/rules";
import type { StoreOptions } from "@firstread/store";
import type { SemanticOptions } from "./evidence.js";
import type { InspectOptions } from "./inspect/inspect-task.js";
import type { OverlaysResult } from "./overlays/manage.js";
import type { Overview } from "./queries/overview.js";
import type { FileSlice } from "./queries/read-lines.js";
import type { RuleCheckResult } from "./rules/check-diff.js";
import type { RuleOptions } from "./rules/plan-rules.js";

/** What any call to a {@link Repo} may be given. */
export interface CallOptions {
  signal?: AbortSignal;
  /**
   * Answer in about this time even if indexing is not done, from what is indexed so far. Such an answer
   * has the diagnostic `partial_index`. Indexing goes on until the repository is closed.
   */
  maxWaitMs?: number;
  /** Told how far indexing has come. It takes the place of the callback given to {@link openRepo}. */
  onProgress?: (progress: IndexProgress) => void;
  /**
   * The settings of the process for which the call is made, in place of this one's.
   * @internal
   */
  env?: NodeJS.ProcessEnv;
}

/** How to open a repository. */
export interface RepoOptions extends Pick<CallOptions, "onProgress"> {
  /** Where to keep the index, in place of the user's cache folder. */
  cacheFolder?: string;
  /** Answers calls with `semantic`, in place of the installed `@firstread/embeddings`. The caller closes it. */
  semanticSearch?: SemanticSearch;
  /**
   * A resident's.
   * @internal
   */
  watcher?: StoreOptions["watcher"];
  /**
   * As for a store.
   * @internal
   */
  inProcess?: boolean;
}

/** What any call that plans a task may be given. */
export type TaskOptions = PlanOptions & CallOptions & SemanticOptions & { rules?: RuleOptions };

/**
 * One task of a conversation.
 * @internal
 */
export interface TaskCheckOptions extends Pick<CallOptions, "env"> {
  /** Holds the baseline. */
  folder: string;
  /** When the task's prompt was given. */
  notBefore: number;
  events: WorkEvent[];
  earlierEvents: WorkEvent[];
  /** After an edit, its files. Only what is certain, and of their doing, is found. */
  edited?: string[];
  /** Without an index by then, only the rules are checked. */
  maxWaitMs: number;
  timeLimitMs: number;
}

/** The methods of a repository that check changes. */
export interface Checking {
  /** What a change missed or broke: references, siblings, companions and project rules. It runs nothing. */
  check(options?: CheckOptions & CallOptions): Promise<CheckResult>;
  /** The checks of `firstread.checks.yml`, each tried on its examples. */
  listChecks(): Promise<ChecksResult>;
  /** The same, with how often each fires on the code as it stands. */
  verifyChecks(): Promise<ChecksResult>;
  /** Checks for the plain rules that have none, and the rules that are left. It writes nothing. */
  draftChecks(): Promise<ChecksDraft>;
  /**
   * Notes the working tree's state as a task begins.
   * @internal
   */
  beginTask(options: { folder: string; taskType?: TaskType }): Promise<void>;
  /**
   * Checks the work since then. Undefined if no task began.
   * @internal
   */
  checkTask(options: TaskCheckOptions): Promise<(CheckResult & { outcomes: RuleOutcome[] }) | undefined>;
}

/** A repository to ask questions of. Each answer reflects the working tree at the time of the call. */
export interface Repo extends Checking {
  /** Absolute. */
  readonly root: string;
  /** What to read first for a task, and how to validate the change. */
  plan(task: string, options?: TaskOptions): Promise<Plan>;
  /** The project rules that the task's plan holds, with the reasons for each. */
  rules(task: string, options?: TaskOptions): Promise<RulesResult>;
  /** How the uncommitted changes keep the rules; with `base`, also the commits since HEAD left it. It needs no index. */
  checkRules(options?: { base?: string }): Promise<RuleCheckResult>;
  /** The plan and its source, fitted to a token budget. `renderPack` gives the text that fits. */
  pack(task: string, options?: TaskOptions & PackOptions): Promise<Pack>;
  /** How the task's plan and pack come about, without source. `@firstread/report` draws it. */
  inspect(task: string, options?: TaskOptions & InspectOptions): Promise<Inspection>;
  /** Files by their words, and definitions by a rough name. */
  search(query: string, options?: SearchOptions & CallOptions): Promise<SearchResult>;
  /** The callers, imports, tests and co-changes of a file, a definition or the current diff. */
  related(options: RelatedOptions & CallOptions): Promise<RelatedResult>;
  /** Every line that uses a name, a page at a time. The name may have its container, as in `Cart.total`. */
  references(name: string, options?: ReferencesOptions & CallOptions): Promise<ReferencesResult>;
  /** A file's definitions and their signatures, its routes and its tests. */
  outline(path: string, options?: CallOptions): Promise<OutlineResult>;
  /** What the repository is: its stack, layout, entry points, routes, models and commands. */
  summary(options?: CallOptions): Promise<RepoSummary>;
  /** The tests for files or folders, 10 by default, and the commands that run them. */
  relatedTests(paths: string[], options?: { limit?: number } & CallOptions): Promise<RelatedTestsResult>;
  /** The uncommitted changes, the definitions that they touch, and their tests. */
  currentDiff(options?: DiffOptions & CallOptions): Promise<DiffResult>;
  /** The repository at a glance: its make-up, the shape of its imports, and which tests import what. */
  overview(options?: CallOptions): Promise<Overview>;
  /** An indexed file's text, redacted; all of it unless lines are given. */
  readLines(path: string, options?: Partial<LineRange> & CallOptions): Promise<FileSlice>;
  /** The inventory. It needs no index, and builds none. */
  files(options?: CallOptions): Promise<FilesResult>;
  /** Brings the index up to date, or with `rebuild` makes it anew. */
  index(options?: { rebuild?: boolean } & CallOptions): Promise<IndexResult>;
  /** Adds the edges of a SCIP index or a JSON edge list to the graph, in place of an overlay of that name. */
  importOverlay(file: string, options?: { name?: string } & CallOptions): Promise<OverlaysResult>;
  /** The imported overlays. */
  overlays(options?: CallOptions): Promise<OverlaysResult>;
  /** Forgets an imported overlay. */
  removeOverlay(name: string): Promise<void>;
  /** Downloads the embedding model if need be, and embeds the files. No other call uses the network. */
  warmEmbeddings(
    options?: { model?: string; onWarmProgress?: (progress: WarmProgress) => void } & CallOptions,
  ): Promise<WarmResult>;
  /**
   * Runs work on the current snapshot, in this process. Its result must be plain data.
   * @internal
   */
  withSnapshot<Result>(
    work: (snapshot: RepoIndex) => Result | Promise<Result>,
    options?: CallOptions,
  ): Promise<Result>;
  /** Releases open files and workers. */
  close(): Promise<void>;
}
