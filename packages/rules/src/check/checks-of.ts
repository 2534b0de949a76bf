import { isPathLike } from "../mentions.js";
import type { Rule } from "../rule.js";
import { alsoChanging, type Check } from "./checker.js";
import { checkExamples } from "./checkers/examples.js";
import { CHECKERS } from "./checkers/table.js";
import { type Clause, clausesOf, headingClauses, itemsOf } from "./reading/clauses.js";
import { spansIn } from "./reading/spans.js";

const LOOKS = /^(?:read|check|consult|follow|find|run|use|review|search|put)\b/i;

/** A check, and the kind that reports give it. */
interface NamedCheck {
  name: string;
  check: Check;
}

function checkFor(clause: Clause): NamedCheck[] {
  for (const [name, checker] of CHECKERS) {
    const check = checker(clause);
    if (check) return [{ name, check }];
  }
  return [];
}

function checksFor(clause: Clause): NamedCheck[] {
  const items = itemsOf(clause).flatMap(checkFor);
  return items.some(({ name }) => /^(?:layout|name_case|line_length)$/.test(name)) ? items : checkFor(clause);
}

/** The checks for a rule, and how many of its demands have none. The first rule of a section also answers for its heading. */
export function checksOf(rule: Rule, opensSection: boolean): { checks: NamedCheck[]; unchecked: number } {
  const clauses = clausesOf(rule);
  const own = clauses.map(checksFor);
  const checks = own.flat();
  if (checks.length === 0 && opensSection) checks.push(...headingClauses(rule).flatMap(checksFor));
  const examples = checkExamples(rule, clauses);
  if (examples) checks.push({ name: "example", check: examples });
  const open = clauses.filter((_, at) => own[at]?.length === 0);
  const demands = open.filter(({ mood }) => mood === "order" || mood === "ban").length;
  // An order to do something in a file is not kept while that file is untouched.
  const owed = clauses
    .filter((_, at) => own[at]?.every(({ name }) => name === "construct"))
    .filter(
      ({ mood, text, force, condition }) =>
        mood === "order" && force !== "soft" && !condition && !LOOKS.test(text),
    )
    .flatMap((clause) => spansIn(/\b(?:in|to) ‹\d+›$/.exec(clause.text)?.[0] ?? "", clause))
    .filter((span) => isPathLike(span, false) && !span.endsWith("/"));
  // Some of the other sentences are demands that were not recognised.
  return {
    checks: checks.map(({ name, check }) => ({ name, check: alsoChanging(check, owed) })),
    unchecked: demands + Math.floor((open.length - demands) / 3),
  };
}
