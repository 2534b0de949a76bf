import { InputError, isInputError } from "@firstread/contracts";
import { obtainClone } from "@firstread/eval";
import {
  measureRequestTimes,
  type ReplayOptions,
  type ReplayPolicy,
  type RequestTimes,
  type RunResult,
  readRunList,
  replayRun,
  summarizeRuns,
} from "@firstread/eval/internal";
import { FRESHNESS_POLICIES, openFreshness } from "@firstread/freshness";
import type { Call, Command } from "../command.js";
import { loadTokenCounter } from "../count-tokens.js";
import { decimalOf } from "../decimal-option.js";
import { note } from "../output.js";
import { createProgress } from "../progress.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { type ReplayReport, replayPage, speedPage } from "../replay-page.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `savesState` keeps each conversation's ledger on disk, in the folder that is removed with its files. */
function policiesOf(call: Call, savesState: boolean): ReplayPolicy[] {
  const named = call.values("policy");
  const budgetBytes = call.count("budget", 1024);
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

async function replay(call: Call, list: string): Promise<ReplayReport> {
  const prices = { read: decimalOf(call, "cache-read", 0.1), write: decimalOf(call, "cache-write", 1.25) };
  const [seed, rate] = [call.count("outside-edits", 0), decimalOf(call, "outside-rate", 0.2, 1)];
  if (seed === undefined && call.has("outside-rate")) {
    throw new InputError("bad_call", "--outside-rate needs outside edits. Add --outside-edits SEED.");
  }
  const outsideEdits = seed === undefined ? undefined : { seed, rate };
  const policies = policiesOf(call, false);
  const { runs, otherAgents } = readRunList(list, call.value("recordings"));
  const entries = runs.slice(0, call.count("limit"));
  if (entries.length === 0)
    throw new InputError("no_runs", `${list} lists no OpenHands run. Check the file.`);
  const { clones } = workplaceOf(call);
  const options: ReplayOptions = {
    policies,
    prices,
    outsideEdits,
    countTokens: await loadTokenCounter(),
  };

  const results: RunResult[] = [];
  const failures: ReplayReport["failures"] = [];
  const progress = createProgress(entries.length);
  for (const entry of entries) {
    try {
      results.push(await replayRun(entry, await obtainClone(entry.repo, clones), options));
    } catch (error) {
      if (!isInputError(error)) throw error;
      failures.push({ id: entry.id, code: error.code, message: error.message });
      progress.clear();
      note(`${entry.id}: ${error.message}`);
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

/** `firstread-bench replay`. */
export const command: Command = {
  operands: "[RUNS]",
  options: {
    recordings: { value: "DIR", summary: "Where the recordings that RUNS lists are (beside RUNS)" },
    policy: { choices: FRESHNESS_POLICIES, summary: "The policies to measure (all)" },
    budget: { value: "BYTES", summary: "The most that a policy adds to one request (131072)" },
    "outside-edits": { value: "SEED", summary: "Also change displayed lines behind the agent's back" },
    "outside-rate": { value: "CHANCE", summary: "How likely such a change is before each request (0.2)" },
    "cache-read": {
      value: "PRICE",
      summary: "A token read from the prompt cache, against an uncached one (0.1)",
    },
    "cache-write": { value: "PRICE", summary: "A token written to the prompt cache (1.25)" },
    limit: { value: "N", summary: "Replay only the first runs" },
    speed: { summary: "In place of RUNS, time requests with 200 tracked reads" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const [list] = call.operands;
    if (call.has("speed") === (list !== undefined)) {
      throw new InputError("bad_call", "Give either a list of runs or --speed.");
    }
    if (list === undefined) {
      const times: RequestTimes[] = [];
      for (const policy of policiesOf(call, true)) times.push(await measureRequestTimes(policy));
      publish({ schemaVersion: 1, times }, speedPage(times));
      return 0;
    }
    const report = await replay(call, list);
    publish(report, replayPage(report));
    return report.failures.length > 0 ? 1 : 0;
  },
};
