import { InputError } from "@firstread/contracts";
import { loadRunWeights, type RunWeights } from "@firstread/eval/internal";
import type { Call, Option } from "./command.js";

/** The options of every command that ranks. */
export const WEIGHTS_OPTIONS: Record<string, Option> = {
  weights: { value: "FILE", summary: "Rank with these weights" },
  "fold-weights": { value: "DIR", summary: "Cross-validate with fold-0.json to fold-4.json" },
};

/** What {@link WEIGHTS_OPTIONS} ask for. */
export function weightsOf(call: Call): RunWeights {
  const [file, folder] = [call.value("weights"), call.value("fold-weights")];
  if (file && folder) throw new InputError("bad_call", "Give either --weights or --fold-weights, not both.");
  return loadRunWeights({ file, folder });
}
