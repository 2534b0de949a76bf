import { closeMatches } from "./close-matches.js";
import { InputError } from "./diagnostics.js";

/** Every key of an options type. A missing or extra one does not compile, so the list cannot drift from the type. */
export type OptionNames<Options> = { readonly [Name in keyof Required<Options>]: true };

const warned = new Set<string>();

function complaints(caller: string, options: unknown, known: object): string[] {
  if (typeof options !== "object" || options === null) return [];
  const names = Object.keys(known);
  return Object.keys(options)
    .filter((name) => !Object.hasOwn(known, name))
    .map((name) => {
      const [closest] = closeMatches(name, names);
      const remedy = closest ? `Did you mean "${closest}"?` : `Its options are ${names.join(", ")}.`;
      return `${caller} has no option ${JSON.stringify(name)}. ${remedy}`;
    });
}

/**
 * Emits a process warning with the code `FIRSTREAD_UNKNOWN_OPTION`, once for each option that a function does
 * not know. It is for functions whose first release ignored such options, and so cannot refuse them.
 */
export function warnOfUnknownOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  known: OptionNames<NoInfer<Options>>,
): void {
  for (const message of complaints(caller, options, known)) {
    if (!warned.has(message)) process.emitWarning(message, { code: "FIRSTREAD_UNKNOWN_OPTION" });
    warned.add(message);
  }
}

/** Throws an `InputError` with the code `unknown_option` for an option that a function does not know. */
export function refuseUnknownOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  known: OptionNames<NoInfer<Options>>,
): void {
  const [message] = complaints(caller, options, known);
  if (message) throw new InputError("unknown_option", message);
}
