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

/** Splits a script into its simple commands, each a list of unquoted words. Nothing is expanded. */
export function splitScript(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of script.matchAll(/[&|;\n]+|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s&|;"'\\])+/g)) {
    if (/^[&|;\n]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/g, unquotePiece));
  }
  return commands.filter((words) => words.length > 0);
}

function unquotePiece(_: string, double?: string, single?: string, escaped?: string): string {
  return double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "";
}
