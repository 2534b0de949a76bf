import { type ChangeOptions, checkChange, checkChangeRules } from "@firstread/check";
import { type CheckResult, type Diagnostic, InputError, type RepoIndex } from "@firstread/contracts";
import { loadRules, type RuleOutcome, type Work } from "@firstread/rules";
import {
  currentWork,
  draftChecks,
  listChecks,
  type Survey,
  surveyTree,
  takeBaseline,
  verifyChecks,
  workSince,
} from "@firstread/rules/internal/tasks";
import type { Store } from "@firstread/store";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Place } from "../place.js";
import type { CallOptions, Checking } from "../repo.js";

/** What checking needs of an open repository. */
interface Opened extends Place {
  store: Store;
  isResident: boolean;
  ask<Result>(call: CallOptions, work: (index: RepoIndex) => Promise<Result>): Promise<Result>;
  /** The index that answered the last question, and when. */
  lastUsed(): { snapshot: RepoIndex; time: number } | undefined;
}

/** A resident's index is at hand at once, unless it is being built. */
const RESIDENT_WAIT_MS = 300;
/** The index that has just planned for a prompt still shows the tree: the agent has not begun. */
const SAME_PROMPT_MS = 2000;

const NOTHING_STAGED: Diagnostic = {
  code: "nothing_staged",
  severity: "info",
  message: "Nothing is staged. Run `git add`, or check the working tree.",
  paths: [],
};

/** The checking methods for an open repository. */
export function checking({ root, cacheFolder: given, store, isResident, ask, lastUsed }: Opened): Checking {
  const cacheFolder = (): string => repositoryCacheFolder(root, given);

  /** Works on the index if it is ready in time, and else without one. */
  async function withIndexOrNot<Result>(
    waitMs: number,
    work: (index?: RepoIndex) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.timeout(Math.max(1, Math.floor(waitMs)));
    try {
      return await store.use(work, { signal });
    } catch (error) {
      if (error === signal.reason) return work();
      throw error;
    }
  }

  async function judge(
    index: RepoIndex | undefined,
    work: Work,
    env: CallOptions["env"],
    options: ChangeOptions,
  ): Promise<CheckResult> {
    const found = await loadRules(root, {
      paths: work.changes.map(({ path }) => path),
      env,
      cacheFolder: cacheFolder(),
    });
    const all = { ...options, rules: found.rules };
    const result = await (index ? checkChange(index, work, all) : checkChangeRules(root, work, all));
    return { ...result, diagnostics: [...found.diagnostics, ...result.diagnostics] };
  }

  return {
    async check({ base, staged, indexFile, ...call } = {}) {
      if (base !== undefined && (typeof base !== "string" || base.trim() === ""))
        throw new InputError(
          "bad_base",
          "The base is empty. Name a branch or a commit, such as origin/main.",
        );
      return ask(call, async (index) => {
        const partial = index.diagnostics.filter(({ code }) => code === "partial_index");
        // A name that an unfinished index lacks may well exist.
        const complete = partial.length === 0 ? index : undefined;
        const work = await currentWork(root, {
          base,
          staged,
          indexFile,
          survey: complete,
          cacheFolder: cacheFolder(),
        });
        const result = await judge(complete, work, call.env, { overlay: work.staged });
        const notes = staged && work.changes.length === 0 ? [NOTHING_STAGED] : [];
        return { ...result, diagnostics: [...partial, ...notes, ...result.diagnostics] };
      });
    },
    listChecks: () => listChecks(root),
    verifyChecks: async () => verifyChecks(root, await surveyTree(root, { cacheFolder: cacheFolder() })),
    draftChecks: async () => draftChecks(root, await surveyTree(root, { cacheFolder: cacheFolder() })),
    beginTask(options) {
      const take = (survey?: Survey) =>
        takeBaseline(root, { ...options, survey, cacheFolder: cacheFolder() });
      if (isResident) return withIndexOrNot(RESIDENT_WAIT_MS, take);
      const { snapshot, time = 0 } = lastUsed() ?? {};
      const isCurrent =
        Date.now() - time < SAME_PROMPT_MS &&
        !snapshot?.diagnostics.some(({ code }) => code === "partial_index");
      return take(isCurrent ? snapshot : undefined);
    },
    checkTask({ folder, notBefore, events, earlierEvents, edited, maxWaitMs, timeLimitMs, env }) {
      const touched = events.flatMap((event) =>
        typeof event !== "string" && event.type === "edit" ? event.path : [],
      );
      return withIndexOrNot(maxWaitMs, async (index) => {
        const since = { folder, notBefore, edited: touched, isQuick: edited !== undefined };
        const work = await workSince(root, { ...since, survey: index, cacheFolder: cacheFolder() });
        if (!work) return undefined;
        let outcomes: RuleOutcome[] = [];
        const onOutcomes = (all: RuleOutcome[]): void => {
          outcomes = all;
        };
        const result = await judge(index, { ...work, events, earlierEvents }, env, {
          justEdited: edited,
          timeLimitMs,
          onOutcomes,
        });
        return { ...result, outcomes };
      });
    },
  };
}
