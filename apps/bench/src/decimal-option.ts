import { InputError } from "@firstread/contracts";
import type { Call } from "./command.js";

/** An option's value as a number from 0 to `most`, or `usual` when it is not given. */
export function decimalOf(
  call: Call,
  option: string,
  usual: number,
  most = Number.POSITIVE_INFINITY,
): number {
  const value = call.value(option) ?? String(usual);
  if (/^\d*\.?\d+$/.test(value) && Number(value) <= most) return Number(value);
  const range = Number.isFinite(most) ? ` up to ${most}` : "";
  throw new InputError(
    "bad_call",
    `--${option} takes a number${range}, such as ${usual}, not ${JSON.stringify(value)}.`,
  );
}
