import { redactAssignments } from "./secret-assignments.js";
import { redactPrivateKeys } from "./secret-keys.js";
import { redactCommandOptions } from "./secret-options.js";
import { redactTokens, redactUrlCredentials } from "./secret-tokens.js";

/** Removing one secret can expose the edge of another. Real text settles in the first pass. */
const MAX_PASSES = 8;

/**
 * Replaces provider tokens, private keys, JWTs, literal passwords, passwords in command options
 * and URL credentials with `[REDACTED]`. Every line keeps its number, and redacting twice changes nothing more.
 *
 * `path` only tells code from configuration, where a value needs no quotes to be a literal.
 */
export function redactSecrets(text: string, path?: string): string {
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const shapeless = redactUrlCredentials(redactTokens(redactPrivateKeys(current)));
    const next = redactAssignments(redactCommandOptions(shapeless), path);
    if (next === current) break;
    current = next;
  }
  return current;
}
