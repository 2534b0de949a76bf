import { isInputError } from "@firstread/contracts";
import { FRESHNESS_POLICIES, openFreshness } from "@firstread/freshness";
import { loadTokenCounter } from "../count-tokens.js";
import { obtainClone } from "../git/clones.js";
import type { ReplayReport } from "../pages/replay.js";
import type { readRunList } from "../replay/recording.js";
import { type ReplayOptions, type ReplayPolicy, type RunResult, replayRun } from "../replay/replay-run.js";
import { summarizeRuns } from "../replay/summarize.js";
import type { Workplace } from "../tasks/workplace.js";

/** The named policies, or all. `savesState` keeps each conversation's ledger on disk, in the folder that is removed with its files. */
export function freshnessPolicies(
  named: readonly string[],
  { budgetBytes, savesState }: { budgetBytes?: number; savesState: boolean },
): ReplayPolicy[] {
  return FRESHNESS_POLICIES.filter((policy) => named.length === 0 || named.includes(policy)).map(
    (policy) => ({
      name: policy,
      keepsNotes: policy === "append",
      open(root, agentRoot) {
        const state = savesState ? { stateFolder: `${root}/.state`, sessionId: policy } : {};
        const session = openFreshness({ root, agentRoot, policy, budgetBytes, ...state });
        return async (history) => (await session.prepare(history, { format: "chat" })).messages;
      },
    }),
  );
}

/** Replays recorded runs under each policy. A run that cannot be replayed is listed, and passed over. */
export async function runReplay(
  { runs: entries, otherAgents }: ReturnType<typeof readRunList>,
  place: Workplace,
  { policies, prices, outsideEdits }: Omit<ReplayOptions, "countTokens">,
): Promise<ReplayReport> {
  const options: ReplayOptions = {
    policies,
    prices,
    outsideEdits,
    countTokens: await loadTokenCounter(),
  };

  const results: RunResult[] = [];
  const failures: ReplayReport["failures"] = [];
  const progress = place.progress(entries.length);
  for (const entry of entries) {
    try {
      results.push(await replayRun(entry, await obtainClone(entry.repo, place.clones), options));
    } catch (error) {
      if (!isInputError(error)) throw error;
      failures.push({ id: entry.id, code: error.code, message: error.message });
      progress.clear();
      place.note(`${entry.id}: ${error.message}`);
    }
    progress.step(entry.id);
  }
  progress.clear();
  return {
    schemaVersion: 1,
    prices,
    outsideEdits,
    otherAgents,
    failures,
    policies: summarizeRuns(results),
    runs: results,
  };
}
