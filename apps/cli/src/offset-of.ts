import { InputError } from "@firstread/contracts";
import type { Call } from "./command.js";

/** The value of `--offset`, which unlike a count may be 0. */
export function offsetOf(call: Call): number {
  const offset = call.value("offset") ?? "0";
  if (/^\d{1,15}$/.test(offset)) return Number(offset);
  throw new InputError("bad_usage", `--offset cannot be "${offset}". Use a whole number from 0 up.`);
}
