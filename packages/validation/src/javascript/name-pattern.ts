import type { TestCase } from "@firstread/contracts";
import type { Project } from "../project.js";
import { anyOf, escapeRegex } from "../shell.js";
import type { Tool } from "./tools.js";

/** What a runner fills in: template expressions, the placeholders of `each`, and string escapes. */
const VARIABLE = /\$\{.*\}|\$[\w.]+|%[sdifjoOp#$%]|\\(?:u\{?[\da-fA-F]+\}?|x[\da-fA-F]{2}|[nrt0])|\n/s;
const ANYTHING = "[^]*";

/** A pattern for the runner's name filter that selects the cases; undefined when a title is computed. */
export function namePattern(
  project: Project,
  test: string,
  tool: Tool,
  cases: readonly TestCase[],
): string | undefined {
  const source = project.read(test);
  const unescaped = source.replace(/\\(["'`\\])/g, "$1");
  const isLiteral = (title: string): boolean =>
    [`"`, `'`, "`"].some((mark) => unescaped.includes(mark + title + mark));
  const pattern = (title: string): string =>
    isLiteral(title) ? title.split(VARIABLE).map(escapeRegex).join(ANYTHING) : ANYTHING;
  if (!cases.every(({ name }) => isLiteral(name))) return undefined;
  if (tool.name === "node") {
    // Node 20 matches each test's own name, and reaches a subtest only through a parent that matches.
    const tests = project.facts(test)?.testCases.map(({ name }) => name) ?? [];
    const names = cases.flatMap(({ name, suites }) => [
      ...suites.filter((suite) => tests.includes(suite)),
      name,
    ]);
    return `^${anyOf(names.map(pattern))}$`;
  }
  const lines = source.split("\n");
  // Vitest has joined titles both with a space and with " > ", and once began with a space.
  const [start, separator] = tool.name === "vitest" ? ["^ ?", " (> )?"] : ["^", " "];
  // An indented test may sit in a helper, under suites that the source doesn't show around it.
  const isTopLevel =
    tool.name !== "playwright" &&
    tool.name !== "bun" &&
    cases.every(({ startLine }) => /^\S/.test(lines[startLine - 1] ?? ""));
  const titles = cases.map(({ name, suites }) => [...suites, name].map(pattern).join(separator));
  return `${isTopLevel ? start : "(^| )"}${anyOf(titles)}$`;
}
