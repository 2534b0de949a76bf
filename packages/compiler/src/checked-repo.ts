import { type OptionNames, refuseUnknownOptions, warnOfUnknownOptions } from "@firstread/contracts";
import type { CallOptions, Repo, TaskOptions } from "./repo.js";

const CALL: OptionNames<CallOptions> = { signal: true, maxWaitMs: true, onProgress: true, env: true };
const TASK: OptionNames<TaskOptions> = {
  ...CALL,
  mode: true,
  paths: true,
  includeCurrentDiff: true,
  limit: true,
  debugScores: true,
  semantic: true,
  semanticTimeLimitMs: true,
  rules: true,
};

/** The same repository, except that each method reports options that it does not know. */
export function checkedRepo(repo: Repo): Repo {
  return {
    ...repo,
    plan(task, options) {
      warnOfUnknownOptions("plan", options, TASK);
      return repo.plan(task, options);
    },
    rules(task, options) {
      warnOfUnknownOptions("rules", options, TASK);
      return repo.rules(task, options);
    },
    async check(options) {
      refuseUnknownOptions("check", options, { ...CALL, base: true, staged: true, indexFile: true });
      return repo.check(options);
    },
    checkRules(options) {
      warnOfUnknownOptions("checkRules", options, { base: true });
      return repo.checkRules(options);
    },
    pack(task, options) {
      warnOfUnknownOptions("pack", options, { ...TASK, budget: true, format: true, audit: true });
      return repo.pack(task, options);
    },
    inspect(task, options) {
      warnOfUnknownOptions("inspect", options, { ...TASK, showTask: true, budget: true });
      return repo.inspect(task, options);
    },
    search(query, options) {
      warnOfUnknownOptions("search", options, { ...CALL, limit: true, kinds: true, snippets: true });
      return repo.search(query, options);
    },
    related(options) {
      warnOfUnknownOptions("related", options, {
        ...CALL,
        path: true,
        symbol: true,
        pathOrSymbol: true,
        includeCurrentDiff: true,
        limit: true,
        offset: true,
      });
      return repo.related(options);
    },
    async references(name, options) {
      refuseUnknownOptions("references", options, {
        ...CALL,
        path: true,
        limit: true,
        offset: true,
        snippets: true,
      });
      return repo.references(name, options);
    },
    async outline(path, options) {
      refuseUnknownOptions("outline", options, CALL);
      return repo.outline(path, options);
    },
    async summary(options) {
      refuseUnknownOptions("summary", options, CALL);
      return repo.summary(options);
    },
    relatedTests(paths, options) {
      warnOfUnknownOptions("relatedTests", options, { ...CALL, limit: true });
      return repo.relatedTests(paths, options);
    },
    currentDiff(options) {
      warnOfUnknownOptions("currentDiff", options, { ...CALL, includeUntracked: true, limit: true });
      return repo.currentDiff(options);
    },
    overview(options) {
      warnOfUnknownOptions("overview", options, CALL);
      return repo.overview(options);
    },
    readLines(path, options) {
      warnOfUnknownOptions("readLines", options, { ...CALL, startLine: true, endLine: true });
      return repo.readLines(path, options);
    },
    files(options) {
      warnOfUnknownOptions("files", options, CALL);
      return repo.files(options);
    },
    index(options) {
      warnOfUnknownOptions("index", options, { ...CALL, rebuild: true });
      return repo.index(options);
    },
    importOverlay(file, options) {
      warnOfUnknownOptions("importOverlay", options, { ...CALL, name: true });
      return repo.importOverlay(file, options);
    },
    overlays(options) {
      warnOfUnknownOptions("overlays", options, CALL);
      return repo.overlays(options);
    },
    warmEmbeddings(options) {
      warnOfUnknownOptions("warmEmbeddings", options, { ...CALL, model: true, onWarmProgress: true });
      return repo.warmEmbeddings(options);
    },
  };
}
