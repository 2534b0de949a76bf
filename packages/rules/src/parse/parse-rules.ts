import type { Diagnostic } from "@firstread/contracts";
import type { Rule } from "../rule.js";
import { parseFile } from "./parse-file.js";
import { mergeCopies, rulesOf } from "./rules-of.js";

/** The rules in the text of one file, which governs the root. Imports are not followed. */
export async function parseRules(
  text: string,
  path = "AGENTS.md",
): Promise<{ rules: Rule[]; diagnostics: Diagnostic[] }> {
  const { rules, diagnostics } = rulesOf(parseFile(text), path, { folder: "." });
  return { rules: mergeCopies(rules), diagnostics };
}
