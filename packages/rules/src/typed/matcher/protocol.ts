/** A search of one text, by a regular expression or by an ast-grep rule. */
export type Search = { text: string } & (
  | { regex: string }
  | { config: Record<string, unknown>; grammar: string; grammarFile: string }
);

/** Where something was found. Lines are 1-based and inclusive. */
export interface Match {
  line: number;
  endLine: number;
}

/** What the thread says: that it has loaded and parsed what it needs, and then how the search ended. */
export type Reply = { isReady: true } | { matches: Match[] } | { error: string; isFatal: boolean };
