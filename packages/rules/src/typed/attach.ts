import { posix } from "node:path";
import { type Rule, ruleId } from "../rule.js";
import { gistOf } from "./quotes.js";
import type { LoadedCheck } from "./spec.js";

const FOLDER_RULE_FILE = /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI)[\w.]*\.md$/;

/** The rule for a quote from a file that no client reads, or that is not loaded. */
function ruleFrom({ rule: { path, line, text } }: LoadedCheck): Rule {
  const folder = FOLDER_RULE_FILE.test(path)
    ? posix.dirname(path).replace(/(?:^|\/)\.claude$/, "") || "."
    : ".";
  return { id: ruleId(text), text, headings: [], path, line, endLine: line, scopes: [{ folder }] };
}

/** Each rule's checks. A check whose quote is in none of the rules gets a rule of its own, after them. */
export function attachChecks(
  rules: readonly Rule[],
  checks: readonly LoadedCheck[],
): [Rule, LoadedCheck[]][] {
  const pairs = rules.map((rule): [Rule, LoadedCheck[]] => [rule, []]);
  let gists: string[] | undefined;
  for (const check of checks) {
    const { path, line, text } = check.rule;
    let pair = pairs.find(([rule]) => rule.path === path && rule.line <= line && line <= rule.endLine);
    if (!pair) {
      // Copies of a rule count once, under the first file that has it.
      gists ??= rules.map((rule) => gistOf(rule.text));
      const gist = gistOf(text);
      pair = pairs[gists.findIndex((each, at) => rules[at]?.path !== path && each.includes(gist))];
    }
    if (pair) pair[1].push(check);
    else pairs.push([ruleFrom(check), [check]]);
  }
  return pairs;
}
