import { quoteForShell } from "@firstread/contracts";

/** Joins words, and lists of words, into one command line. */
export function commandLine(...words: (string | readonly string[])[]): string {
  return words.flat().map(quoteForShell).join(" ");
}

/** Escapes text for the regular expressions of JavaScript, Go, Ruby, PHP and CMake alike. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A pattern that matches any of the given patterns. */
export function anyOf(patterns: readonly string[]): string {
  const distinct = [...new Set(patterns)];
  return distinct.length === 1 ? distinct.join("") : `(${distinct.join("|")})`;
}
