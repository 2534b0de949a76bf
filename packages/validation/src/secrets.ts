import { redactSecrets } from "@firstread/inventory";

/** What stands in redacted text for a secret. */
export const REDACTED = "[REDACTED]";

const LEADING_ASSIGNMENTS = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S)* +)+/;
const ASSIGNMENT = /(\w+)=(?:"[^"]*"|'[^']*'|\S)* +/g;

/** Whether text has lost a secret, or will when it is shown. A filter holds the mark with its brackets escaped. */
export function holdsSecret(text: string): boolean {
  return /\[REDACTED\\?\]/.test(text) || redactSecrets(text) !== text;
}

/** A command line without its secrets, and what it lacks for that. A variable is left out, not given a false value. */
export function withoutSecrets(line: string): { command: string; lacks: string[] } {
  const lacks: string[] = [];
  const command = redactSecrets(line).replace(LEADING_ASSIGNMENTS, (assignments) =>
    assignments.replace(ASSIGNMENT, (assignment, name: string) => {
      if (!assignment.includes(REDACTED)) return assignment;
      lacks.push(name);
      return "";
    }),
  );
  return { command, lacks: holdsSecret(command) ? [...lacks, "the redacted value"] : lacks };
}
