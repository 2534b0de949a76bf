import type { Rule } from "../rule.js";
import type { Profile } from "./profile.js";

type Statement = Pick<Rule, "text" | "headings">;

// By the list of headings, which every copy of a rule shares, so that a profile needs no field in the public type.
const known = new WeakMap<string[], { text: string; profile: Profile }>();

/** Keeps the profiles that came with a file's parse, one for each statement. */
export function rememberProfiles(statements: readonly Statement[], profiles: readonly Profile[]): void {
  statements.forEach(({ text, headings }, at) => {
    const profile = profiles[at];
    if (profile) known.set(headings, { text, profile });
  });
}

/** Undefined for a rule that came from elsewhere, or whose text has been replaced. */
export function knownProfile({ text, headings }: Statement): Profile | undefined {
  const entry = known.get(headings);
  return entry?.text === text ? entry.profile : undefined;
}
