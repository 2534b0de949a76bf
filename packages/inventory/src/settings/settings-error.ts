import { InputError } from "@firstread/contracts";

/** The one-line error for a settings file that cannot be used. */
export function settingsError(problem: string): InputError {
  return new InputError("bad_settings", `firstread.json ${problem}`);
}
