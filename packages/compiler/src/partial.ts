import { type Diagnostic, InputError, isInputError, type RepoIndex } from "@firstread/contracts";

/** Whether the diagnostic says that indexing had not finished. */
export function isPartialNotice({ code }: Diagnostic): boolean {
  return code === "partial_index";
}

/** An unfinished index cannot tell that a name does not exist, so such a refusal must not sound final. */
export function explainIfPartial(error: unknown, index: RepoIndex): unknown {
  if (
    !isInputError(error) ||
    !error.code.startsWith("unknown_") ||
    !index.diagnostics.some(isPartialNotice)
  ) {
    return error;
  }
  return new InputError(
    error.code,
    `${error.message} The index is still being built, so also try again shortly.`,
  );
}
