import { InputError, isInputError } from "@firstread/contracts";
import {
  type CostReading,
  EXPERIMENT_LANES,
  money,
  parseCost,
  readLaneRecord,
  recordLane,
} from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { note, writeResult } from "../output.js";
import { experimentOf, SESSION_OPTION, withQuestions } from "./common.js";

const COMPLETIONS = ["completed", "incomplete"] as const;
const VERIFICATIONS = ["passed", "failed", "not_run"] as const;

async function askCost(
  when: string,
  ask: (question: string) => Promise<string | undefined>,
): Promise<CostReading> {
  for (;;) {
    const answer = await ask(`The cost reading ${when} the lane:`);
    if (answer === undefined) throw new InputError("bad_call", `No reading was given. Add --${when} AMOUNT.`);
    try {
      return parseCost(answer);
    } catch (error) {
      // From a pipe, the next line is the next question's answer.
      if (!isInputError(error) || !process.stdin.isTTY) throw error;
      note(error.message);
    }
  }
}

/** `firstread-bench experiment lane record`. What is not given stays as it was recorded. */
export const command: Command = {
  operands: "",
  options: {
    ...SESSION_OPTION,
    lane: { choices: EXPERIMENT_LANES, summary: "The lane (required)" },
    before: { value: "AMOUNT", summary: "The cost reading before it, as '$12.41' or 12,41 (asked for)" },
    after: { value: "AMOUNT", summary: "The cost reading after it (asked for)" },
    balance: { summary: "The readings are credit left, which falls" },
    completion: { choices: COMPLETIONS, summary: "Whether the agent finished the task (completed)" },
    verification: { choices: VERIFICATIONS, summary: "How your check of its work went (not_run)" },
  },
  async run(call) {
    const experiment = experimentOf(call);
    const lane = EXPERIMENT_LANES.find((name) => name === call.value("lane"));
    if (!lane || call.values("lane").length > 1)
      throw new InputError("bad_call", "Give --lane control or --lane firstread.");
    const earlier = readLaneRecord(experiment, lane);
    const [givenBefore, givenAfter] = (["before", "after"] as const).map((when) => {
      const text = call.value(when);
      return text === undefined ? earlier?.[when] : parseCost(text);
    });
    const { before, after } = await withQuestions(async (ask) => ({
      before: givenBefore ?? (await askCost("before", ask)),
      after: givenAfter ?? (await askCost("after", ask)),
    }));
    const hasNewReadings = call.has("before") && call.has("after");
    const isBalance = call.has("balance") || (!hasNewReadings && earlier?.isBalance === true);
    const completion =
      COMPLETIONS.find((name) => name === call.value("completion")) ?? earlier?.completion ?? "completed";
    const verification =
      VERIFICATIONS.find((name) => name === call.value("verification")) ?? earlier?.verification ?? "not_run";
    const cost = recordLane(experiment, lane, { before, after, isBalance, completion, verification });
    // The readings are said back, since a shell turns an unquoted $12.41 into 2.41.
    const readings = `${money(before)} to ${money(after)}, so ${money(cost)}`;
    writeResult(
      undefined,
      `${lane}: ${readings}; ${completion}; verification ${verification.replace("_", " ")}\n`,
    );
    return 0;
  },
};
