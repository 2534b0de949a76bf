import { type RepoIndex, warnOfUnknownOptions } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { openStore } from "@firstread/store";
import { checking } from "./check/checking.js";
import { checkedRepo } from "./checked-repo.js";
import { type Compiled, compile } from "./compile.js";
import { inspectTask } from "./inspect/inspect-task.js";
import { LocalProviders } from "./local-providers.js";
import { findSource, importOverlay, listOverlays, removeOverlay } from "./overlays/manage.js";
import { packPlan, resolvePackOptions } from "./pack/pack-plan.js";
import { explainIfPartial } from "./partial.js";
import { checkTask } from "./plan/check-task.js";
import {
  checkLimit,
  checkPaths,
  checkReferences,
  checkRelated,
  checkSearch,
} from "./queries/check-arguments.js";
import { currentDiff } from "./queries/current-diff.js";
import { describeIndex } from "./queries/describe-index.js";
import { listFiles } from "./queries/list-files.js";
import { outline } from "./queries/outline.js";
import { overview } from "./queries/overview.js";
import { readLines } from "./queries/read-lines.js";
import { references } from "./queries/references.js";
import { related } from "./queries/related.js";
import { relatedTests } from "./queries/related-tests.js";
import { search } from "./queries/search.js";
import { redactedRepo } from "./redacted-repo.js";
import type { CallOptions, Repo, RepoOptions, TaskOptions } from "./repo.js";
import { checkDiff } from "./rules/check-diff.js";
import { summarize } from "./summary/summarize.js";

type Work<Input, Result> = (input: Input) => Result | Promise<Result>;

/**
 * Opens a repository: `dir`, or by default the git root around the working folder. Nothing is indexed
 * until the first question, and bad arguments are refused with an `InputError` before that.
 */
export function openRepo(dir?: string, repoOptions: RepoOptions = {}): Repo {
  warnOfUnknownOptions("openRepo", repoOptions, {
    cacheFolder: true,
    semanticSearch: true,
    watcher: true,
    inProcess: true,
    onProgress: true,
  });
  const { cacheFolder, watcher, inProcess, semanticSearch } = repoOptions;
  const root = resolveRoot(dir);
  const place = { root, cacheFolder };
  const store = openStore(root, { cacheFolder, watcher, inProcess });
  const providers = new LocalProviders(place, semanticSearch);

  let lastUsed: { snapshot: RepoIndex; time: number } | undefined;

  /** One snapshot of the index serves the whole of a question. */
  async function ask<Result>(
    call: CallOptions,
    work: Work<RepoIndex, Result>,
    question?: string,
  ): Promise<Result> {
    const { signal, maxWaitMs, onProgress = repoOptions.onProgress } = call;
    const result = await store.use(
      async (snapshot) => {
        lastUsed = watcher ? undefined : { snapshot, time: Date.now() };
        try {
          return await work(snapshot);
        } catch (error) {
          throw explainIfPartial(error, snapshot);
        }
      },
      { signal, maxWaitMs, question, onProgress },
    );
    signal?.throwIfAborted();
    return result;
  }

  /** The same, with the imported edges in the graph. */
  function askLinked<Result>(call: CallOptions, work: Work<RepoIndex, Result>): Promise<Result> {
    return ask(call, (snapshot) => work(providers.forCall(call).link(snapshot)));
  }

  function askTask<Result>(
    task: string,
    options: TaskOptions,
    finish: Work<Compiled, Result>,
  ): Promise<Result> {
    checkTask(task);
    checkLimit(options.limit);
    const work = async (snapshot: RepoIndex) =>
      finish(await compile(snapshot, task, providers.forCall(options), options));
    return ask(options, work, task);
  }

  const repo = redactedRepo<Repo>({
    root,
    ...checking({ ...place, store, isResident: watcher !== undefined, ask, lastUsed: () => lastUsed }),
    plan: async (task, options = {}) => askTask(task, options, ({ plan }) => plan),
    rules: async (task, options = {}) => askTask(task, options, ({ rules }) => rules),
    checkRules: async ({ base } = {}) => checkDiff(place, base),
    async pack(task, options = {}) {
      resolvePackOptions(options);
      return askTask(task, options, ({ index, plan }) => packPlan(index, task, plan, options));
    },
    async inspect(task, options = {}) {
      resolvePackOptions(options);
      const askedAt = performance.now();
      return askTask(task, { ...options, debugScores: true }, (compiled) =>
        inspectTask(compiled, task, options, askedAt),
      );
    },
    async search(query, options = {}) {
      checkSearch(query, options);
      return ask(options, (snapshot) => search(snapshot, query, options), query);
    },
    async related(options = {}) {
      checkRelated(options);
      return askLinked(options, (snapshot) => related(snapshot, options));
    },
    async references(name, options = {}) {
      checkReferences(name, options);
      return askLinked(options, (snapshot) => references(snapshot, name, options));
    },
    async outline(path, options = {}) {
      checkPaths([path]);
      return ask(options, (snapshot) => outline(snapshot, path));
    },
    summary: (options = {}) => ask(options, summarize),
    async relatedTests(paths, options = {}) {
      checkPaths(paths);
      checkLimit(options.limit);
      return askLinked(options, (snapshot) => relatedTests(snapshot, paths, options.limit));
    },
    async currentDiff(options = {}) {
      checkLimit(options.limit);
      return askLinked(options, (snapshot) => currentDiff(snapshot, options));
    },
    overview: (options = {}) => ask(options, overview),
    async readLines(path, options = {}) {
      checkPaths([path]);
      return ask(options, (snapshot) => readLines(snapshot, path, options));
    },
    files: ({ signal, onProgress = repoOptions.onProgress } = {}) => listFiles(root, { signal, onProgress }),
    async index(options = {}) {
      const { rebuild, signal, onProgress = repoOptions.onProgress } = options;
      if (rebuild) await store.rebuild({ signal, onProgress });
      return ask(options, describeIndex);
    },
    async importOverlay(file, options = {}) {
      const source = findSource(file);
      return ask(options, (snapshot) => importOverlay(place, snapshot, source, options.name));
    },
    overlays: (options = {}) => ask(options, listOverlays),
    removeOverlay: async (name) => removeOverlay(root, name),
    async warmEmbeddings(options = {}) {
      const { model, signal, onWarmProgress: onProgress } = options;
      const embeddings = await providers.semanticSearch();
      return ask(options, (snapshot) => embeddings.warm(snapshot, { model, signal, onProgress }));
    },
    withSnapshot: (work, options = {}) => askLinked(options, work),
    async close() {
      store.close();
      await providers.close();
    },
  });
  return checkedRepo(repo);
}
