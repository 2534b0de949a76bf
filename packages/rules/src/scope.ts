import { matchesPatterns } from "@firstread/inventory/internal";
import type { Rule, RuleScope } from "./rule.js";

const MAX_EXPANSIONS = 256;

/** Clients allow `{a,b}` in globs, which gitignore syntax does not. */
export function expandBraces(glob: string): string[] {
  const done: string[] = [];
  const pending = [glob];
  for (let next = pending.pop(); next !== undefined && done.length < MAX_EXPANSIONS; next = pending.pop()) {
    const group = /\{([^{}]*)\}/.exec(next);
    if (!group) done.push(next);
    for (const choice of group?.[1]?.split(",") ?? []) {
      pending.push(next.replace(group?.[0] ?? "", () => choice.trim()));
    }
  }
  return done;
}

/** Whether the scope is the whole repository. */
export function isEverywhere({ folder, globs }: RuleScope): boolean {
  return folder === "." && (!globs || globs.some((glob) => /^(?:\*\*\/)?\*{1,2}$/.test(glob)));
}

async function testOf({ folder, globs }: RuleScope): Promise<(path: string) => boolean> {
  const prefix = folder === "." ? "" : `${folder}/`;
  const patterns = globs?.flatMap(expandBraces).map((glob) => glob.replace(/^\.\//, "/"));
  const matches = patterns && (await matchesPatterns(patterns));
  return (path) => path.startsWith(prefix) && (!matches || matches(path.slice(prefix.length)));
}

/** Gives a function that tells whether a path lies in any of some scopes, all of which must be among `all`. */
export async function scopeTest(
  all: readonly RuleScope[],
): Promise<(scopes: readonly RuleScope[], path: string) => boolean> {
  const byKey = new Map<string, (path: string) => boolean>();
  const tests = new Map<RuleScope, (path: string) => boolean>();
  for (const scope of new Set(all)) {
    const key = JSON.stringify(scope);
    const test = byKey.get(key) ?? (await testOf(scope));
    byKey.set(key, test);
    tests.set(scope, test);
  }
  return (scopes, path) => scopes.some((scope) => tests.get(scope)?.(path));
}

/** The rules that hold everywhere, or whose folder and globs take in one of the paths. */
export async function rulesGoverning(rules: readonly Rule[], paths: readonly string[]): Promise<Rule[]> {
  const governs = await scopeTest(rules.flatMap(({ scopes }) => scopes));
  return rules.filter(
    ({ scopes }) => scopes.some(isEverywhere) || paths.some((path) => governs(scopes, path)),
  );
}
