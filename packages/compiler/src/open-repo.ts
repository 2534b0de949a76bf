import type {
  DiffOptions,
  DiffResult,
  FilesResult,
  IndexProgress,
  IndexResult,
  Inspection,
  LineRange,
  Pack,
  PackOptions,
  Plan,
  PlanOptions,
  RelatedOptions,
  RelatedResult,
  RelatedTestsResult,
  RepoIndex,
  RulesResult,
  SearchOptions,
  SearchResult,
  SemanticSearch,
  WarmProgress,
  WarmResult,
} from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { openStore } from "@firstread/store";
import type { SemanticOptions } from "./evidence.js";
import type { InspectOptions, Watcher } from "./inspect/inspect-task.js";
import { OutsideEvidence } from "./outside-evidence.js";
import type { OverlaysResult } from "./overlays/manage.js";
import { explainIfPartial, isPartialNotice } from "./partial.js";
import { checkTask } from "./plan/check-task.js";
import { checkLimit, checkPaths, checkRelated, checkSearch } from "./queries/check-arguments.js";
import type { Overview } from "./queries/overview.js";
import type { FileSlice } from "./queries/read-lines.js";
import { redactedRepo } from "./redacted-repo.js";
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
}

/** How to open a repository. */
export interface RepoOptions extends Pick<CallOptions, "onProgress"> {
  /** Where to keep the index, in place of the user's cache folder. */
  cacheFolder?: string;
  /** Answers calls with `semantic`, in place of the installed `@firstread/embeddings`. The caller closes it. */
  semanticSearch?: SemanticSearch;
}

/** What any call that plans a task may be given. */
export type TaskOptions = PlanOptions & CallOptions & SemanticOptions & { rules?: RuleOptions };

/** A repository to ask questions of. Each answer reflects the working tree at the time of the call. */
export interface Repo {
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
  /** Releases open files and workers. */
  close(): Promise<void>;
}

/**
 * Opens a repository: `dir`, or by default the git root around the working folder. Nothing is indexed
 * until the first question, and bad arguments are refused with an `InputError` before that.
 */
export function openRepo(dir?: string, repoOptions: RepoOptions = {}): Repo {
  const root = resolveRoot(dir);
  const store = openStore(root, { cacheFolder: repoOptions.cacheFolder });

  /** A query's code is loaded apart, so that a short-lived process pays only for the one it asks. */
  async function ask<Code, Result>(
    code: Promise<Code>,
    { signal, maxWaitMs, question, onProgress = repoOptions.onProgress }: CallOptions & { question?: string },
    work: (code: Code, index: RepoIndex) => Result | Promise<Result>,
  ): Promise<Result> {
    const answer = store.use(
      async (index) => {
        try {
          return await work(await code, index);
        } catch (error) {
          throw explainIfPartial(error, index);
        }
      },
      { signal, maxWaitMs, question, onProgress },
    );
    const [result] = await Promise.all([answer, code]);
    signal?.throwIfAborted();
    return result;
  }

  const place = { root, cacheFolder: repoOptions.cacheFolder };

  const outside = new OutsideEvidence(place, repoOptions.semanticSearch);

  /** Ranks with all the evidence there is, then has `finish` add what needs the targets. */
  async function planThen<Result extends Pick<Plan, "diagnostics">>(
    task: string,
    options: TaskOptions,
    finish: (code: typeof import("./rules/plan-rules.js"), plan: Plan, rules: RuleOptions) => Promise<Result>,
    watcher?: Watcher,
  ): Promise<Result> {
    checkTask(task);
    checkLimit(options.limit);
    const call = { ...options, question: task };
    const planned = ask(import("./memory/plan-remembering.js"), call, async (code, stored) => {
      watcher?.lap("index");
      const index = await outside.link(stored);
      const reviewGraph = await outside.reviewGraph(index, task);
      if (reviewGraph || index !== stored) watcher?.lap("overlays");
      const meaning = await outside.meaning(index, task, options);
      if (meaning) watcher?.lap("embeddings");
      const evidence = [reviewGraph, meaning].flatMap((each) => each ?? []);
      const given = { ...options, boosts: evidence.flatMap((each) => each.boosts) };
      const { plan, ranking, boosts } = await code.compileRemembering(index, task, given);
      watcher?.lap("ranking");
      await watcher?.ranked({ stored, index, boosts, ranking });
      return { plan, evidence, similarity: meaning?.similarity };
    });
    const [{ plan, evidence, similarity }, code] = await Promise.all([
      planned,
      import("./rules/plan-rules.js"),
    ]);
    const result = await finish(code, plan, {
      ...options.rules,
      similarity: options.rules?.similarity ?? similarity,
    });
    watcher?.lap("rules");
    return {
      ...result,
      diagnostics: [...result.diagnostics, ...evidence.flatMap((each) => each.diagnostics)],
    };
  }

  function planTask(task: string, options: TaskOptions = {}, watcher?: Watcher): Promise<Plan> {
    return planThen(task, options, (code, plan, rules) => code.withRules(place, task, plan, rules), watcher);
  }

  const repo: Repo = {
    root,
    plan: (task, options) => planTask(task, options),
    rules: (task, options = {}) =>
      planThen(task, options, (code, plan, rules) => code.rulesFor(place, task, plan, rules)),
    async checkRules({ base } = {}) {
      return (await import("./rules/check-diff.js")).checkDiff(place, base);
    },
    async pack(task, options = {}) {
      const loaded = import("./pack/pack-plan.js");
      (await loaded).resolvePackOptions(options);
      const plan = await repo.plan(task, options);
      // The plan has used the time, and the source comes from the same index.
      const maxWaitMs = plan.diagnostics.some(isPartialNotice) ? 0 : undefined;
      return ask(loaded, { ...options, maxWaitMs }, (code, index) =>
        code.packPlan(index, task, plan, options),
      );
    },
    async inspect(task, options = {}) {
      const loaded = import("./pack/pack-plan.js");
      const [{ inspectTask }, { resolvePackOptions }] = await Promise.all([
        import("./inspect/inspect-task.js"),
        loaded,
      ]);
      resolvePackOptions(options);
      return inspectTask(task, options, {
        plan: (more, watcher) => planTask(task, { ...options, ...more }, watcher),
        pack: (plan, more) => ask(loaded, options, (code, index) => code.packPlan(index, task, plan, more)),
      });
    },
    async search(query, options = {}) {
      checkSearch(query, options);
      const call = { ...options, question: query };
      return ask(import("./queries/search.js"), call, (code, index) => code.search(index, query, options));
    },
    async related(options = {}) {
      checkRelated(options);
      return ask(import("./queries/related.js"), options, async (code, index) =>
        code.related(await outside.link(index), options),
      );
    },
    async relatedTests(paths, options = {}) {
      checkPaths(paths);
      checkLimit(options.limit);
      return ask(import("./queries/related-tests.js"), options, async (code, index) =>
        code.relatedTests(await outside.link(index), paths, options.limit),
      );
    },
    async currentDiff(options = {}) {
      checkLimit(options.limit);
      return ask(import("./queries/current-diff.js"), options, async (code, index) =>
        code.currentDiff(await outside.link(index), options),
      );
    },
    overview: (options = {}) =>
      ask(import("./queries/overview.js"), options, (code, index) => code.overview(index)),
    async readLines(path, options = {}) {
      checkPaths([path]);
      return ask(import("./queries/read-lines.js"), options, (code, index) =>
        code.readLines(index, path, options),
      );
    },
    async files({ signal, onProgress = repoOptions.onProgress } = {}) {
      return (await import("./queries/list-files.js")).listFiles(root, { signal, onProgress });
    },
    async index(options = {}) {
      const { rebuild, signal, onProgress = repoOptions.onProgress } = options;
      if (rebuild) await store.rebuild({ signal, onProgress });
      return ask(import("./queries/describe-index.js"), options, (code, index) => code.describeIndex(index));
    },
    async importOverlay(file, options = {}) {
      const loaded = import("./overlays/manage.js");
      const source = (await loaded).findSource(file);
      return ask(loaded, options, (code, index) => code.importOverlay(place, index, source, options.name));
    },
    overlays: (options = {}) =>
      ask(import("./overlays/manage.js"), options, (code, index) => code.listOverlays(index)),
    removeOverlay: async (name) => (await import("./overlays/manage.js")).removeOverlay(root, name),
    async warmEmbeddings(options = {}) {
      const { model, signal, onWarmProgress: onProgress } = options;
      const search = outside.semanticSearch();
      await search;
      return ask(search, options, (found, index) => found.warm(index, { model, signal, onProgress }));
    },
    async close() {
      store.close();
      await outside.close();
    },
  };
  return redactedRepo(repo);
}
