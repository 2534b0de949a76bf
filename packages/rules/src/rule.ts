import { createHash } from "node:crypto";

/** The files that a rule governs. */
export interface RuleScope {
  /** Relative to the root; `.` for the root. */
  folder: string;
  /** Patterns relative to `folder`. Without them, the rule governs the whole folder. */
  globs?: string[];
}

/** One instruction of a rule file. */
export interface Rule {
  /** A digest of the text, which copies of the rule share. */
  id: string;
  /** The prose on one line. Code that belongs to the rule follows in fenced blocks. */
  text: string;
  /** The headings above the rule, and the sentence that introduces its list; outermost first. */
  headings: string[];
  /** Relative to the root; a user's own file starts with `~/` or is absolute. */
  path: string;
  line: number;
  endLine: number;
  /** One for each place that states the rule. */
  scopes: RuleScope[];
  /** Set when the client loads the file only on request, as Cursor does without `globs` or `alwaysApply`. */
  onRequest?: true;
}

/** The same for texts that differ only in case, spacing, code marks or a final full stop. */
export function ruleId(text: string): string {
  const plain = text
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("`", "")
    .replace(/\s+/g, " ")
    .replace(/(?<![\s.。!])[\s.。!]+$/, "");
  return createHash("sha256").update(plain).digest("hex").slice(0, 16);
}
