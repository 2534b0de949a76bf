// A file is not to blame when its parser cannot be loaded, so that failure lasts only until the parser is back.
import { loadExtractor } from "@firstread/syntax";

const OPENING = "The parser could not be loaded";

/** The failure to store for an error that came before any parsing. */
export function missingParserFailure(error: unknown): string {
  return `${OPENING} (${(error as NodeJS.ErrnoException).code ?? error}). Install Firstread again.`;
}

export function isMissingParser(failure: string | undefined): boolean {
  return failure?.startsWith(OPENING) ?? false;
}

/** Whether the parser of one of these languages loads now. */
export async function isAnyParserBack(languages: readonly string[] = []): Promise<boolean> {
  const attempts = await Promise.allSettled(languages.map((language) => loadExtractor(language)));
  return attempts.some(({ status }) => status === "fulfilled");
}
