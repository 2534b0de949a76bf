import { isPathLike } from "../mentions.js";
import { Recent } from "../recent.js";
import type { Rule } from "../rule.js";
import { alsoChanging, type Check } from "./checker.js";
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

/** What a rule's wording gives. */
interface Reading {
  checks: NamedCheck[];
  /** Whether the checks cover enough of the rule to show that it was kept. */
  isWhole: boolean;
  /** Whether any of it orders or bans something. */
  isDemand: boolean;
}

function read(rule: Rule, isFirst: boolean): Reading {
  const clauses = clausesOf(rule);
  const own = clauses.map(checksFor);
  const checks = own.flat();
  if (checks.length === 0 && isFirst) checks.push(...headingClauses(rule).flatMap(checksFor));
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
    isWhole:
      open.every(({ mood }) => mood !== "ban") &&
      demands + Math.floor((open.length - demands) / 3) <= checks.length,
    isDemand: checks.length + demands > 0,
  };
}

const readings = new Recent<Reading>(5000);

/** The checks that a rule's wording gives. The first rule of a section also answers for its heading. */
export function checksOf(rule: Rule, isFirst: boolean): Reading {
  return readings.get(JSON.stringify([rule.text, rule.headings, isFirst]), () => read(rule, isFirst));
}

/** Whether a rule is the first under its heading. */
export function opensSection(rules: readonly Rule[], at: number): boolean {
  const [before, rule] = [rules[at - 1], rules[at]];
  return before?.path !== rule?.path || `${before?.headings}` !== `${rule?.headings}`;
}
