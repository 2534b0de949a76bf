import {
  type ContextCandidate,
  type Diagnostic,
  type LineRange,
  quoteForShell,
  type Reason,
  type ValidationCommand,
} from "@firstread/contracts";
import type { Item, Section, Span } from "../listing/listing.js";

/** As in `1 file` and `6,814 files`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // toLocaleString would load ICU data, which costs a short process several milliseconds.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** As in `12` and `12-40`. */
export function lineSpan({ startLine, endLine }: LineRange): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

/** The reasons as one secondary phrase. */
export function because(reasons: readonly Reason[]): Span {
  return { aside: reasons.map((reason) => reason.text).join("; ") };
}

/** A path and its reasons. */
export function candidateItem({ path, reasons }: ContextCandidate): Item {
  return { line: [{ literal: path }, because(reasons)] };
}

/** A test file and its reasons, with the cases that bear on the task below. */
export function testItem(test: ContextCandidate & { cases: { name: string; startLine: number }[] }): Item {
  const cases = test.cases.map(({ name, startLine }) => `${name} (line ${startLine})`).join(", ");
  return { ...candidateItem(test), details: cases ? [[{ aside: cases }]] : [] };
}

/** A command as it is typed from the repository's root. */
export function commandItem({ command, cwd, reason }: ValidationCommand, withReason = true): Item {
  const folder = quoteForShell(cwd.startsWith("-") ? `./${cwd}` : cwd);
  const line = [{ literal: cwd === "." ? command : `cd ${folder} && ${command}` }];
  return { line, details: withReason && reason ? [[{ aside: reason }]] : [] };
}

/** The diagnostics that a reader should act on. */
export function warningsSection(diagnostics: readonly Diagnostic[]): Section {
  const warnings = diagnostics.filter(({ severity }) => severity !== "info");
  return { title: "Warnings", items: warnings.map(({ message }) => ({ line: [message] })) };
}

/** What to say of an empty result. An unfinished index cannot tell that there is nothing, so `final` is not said of one. */
export function emptySummary(diagnostics: readonly Diagnostic[], final: Span[][]): Span[][] {
  return diagnostics.some(({ code }) => code === "partial_index")
    ? [["Nothing is found yet, as the index is not complete."]]
    : final;
}
