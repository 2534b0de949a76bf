import { InputError } from "@firstread/contracts";
import {
  freshnessPolicies,
  measureRequestTimes,
  type ReplayPolicy,
  type ReplayReport,
  type RequestTimes,
  readRunList,
  replayPage,
  requestTimesPage,
  runReplay,
} from "@firstread/eval/internal";
import { FRESHNESS_POLICIES } from "@firstread/freshness";
import type { Call, Command } from "../command.js";
import { decimalOf } from "../decimal-option.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

function policiesOf(call: Call, savesState: boolean): ReplayPolicy[] {
  return freshnessPolicies(call.values("policy"), { budgetBytes: call.count("budget", 1024), savesState });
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
  return runReplay({ runs: entries, otherAgents }, workplaceOf(call), { policies, prices, outsideEdits });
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
      publish({ schemaVersion: 1, times }, requestTimesPage(times));
      return 0;
    }
    const report = await replay(call, list);
    publish(report, replayPage(report));
    return report.failures.length > 0 ? 1 : 0;
  },
};
