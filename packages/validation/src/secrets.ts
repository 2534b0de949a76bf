import { redactSecrets } from "@firstread/inventory";

/** What stands in redacted text for a secret. */
export const REDACTED = "[REDACTED]";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const VALUE = String.raw`(?:${QUOTED}|\$\([^()]*\)|[^\s;&|()"'])*[ \t]*`;
const ASSIGNMENT = new RegExp(String.raw`(\w+)=${VALUE}`, "g");
/** Redacted by itself, a command loses no operator or program to the secret before it. */
const SIMPLE_COMMAND = new RegExp(String.raw`(?:${QUOTED}|\\.|(?<!&)&(?!&)|[^;&|])+`, "g");
/** The variables that open a simple command (2), what sets them (1), and the command's end if it has no more (3). */
const VARIABLES = new RegExp(
  String.raw`${QUOTED}|(?<=(?:^|[;&|({\n]|\b(?:then|do|else) )[ \t]*)(export +|(?:npx +)?(?:cross-)?env +(?:-u +\w+ +|-\S+ +)*)?` +
    String.raw`((?:\w+=${VALUE})+)((?:&&|[;\n])\s*)?`,
  "g",
);

/** Whether text has lost a secret, or will when it is shown. A filter holds the mark with its brackets escaped. */
export function holdsSecret(text: string): boolean {
  return /\[REDACTED\\?\]/.test(text) || redactSecrets(text) !== text;
}

/** A command line without its secrets, and what it lacks for that. A variable is left out, not given a false value. */
export function withoutSecrets(line: string): { command: string; lacks: string[] } {
  const lacks: string[] = [];
  const redacted = line.replace(SIMPLE_COMMAND, (part) => redactSecrets(part));
  const command = redacted.replace(VARIABLES, (whole, setter = "", variables = "", end = "") => {
    const kept = variables.replace(ASSIGNMENT, (assignment: string, name: string) => {
      if (!assignment.includes(REDACTED)) return assignment;
      lacks.push(name);
      return "";
    });
    if (kept === variables) return whole;
    if (kept) return setter + kept + end;
    // A command with nothing left goes whole. Where it cannot, a bare `export` would print every variable.
    return end ? "" : setter.replace("export", "true");
  });
  return { command, lacks: holdsSecret(command) ? [...lacks, "the redacted value"] : lacks };
}
