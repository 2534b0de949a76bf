import type { FileRole } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";
import type { FilePatch } from "./patch.js";
import type { SuiteTask } from "./task.js";

const DIALECTS: Record<string, string> = { tsx: "typescript" };
const COMPANION_ROLES: readonly FileRole[] = ["source", "docs", "config", "schema", "other"];

const KINDS: Record<string, string> = {
  html: "template",
  template: "template",
  css: "stylesheet",
  tsx: "component",
  vue: "component",
  svelte: "component",
  astro: "component",
};

/** `template`, `stylesheet`, `component` or `code` for a source file, and for any other its role. */
export function kindOfFile(path: string): string {
  const { role, language } = classifyPath(path);
  return role === "source" ? (KINDS[language] ?? "code") : role;
}

function commonLanguage(paths: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const { language } = classifyPath(path);
    const name = DIALECTS[language] ?? language;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "unknown";
}

/** Sorts a fix's files into the answers of a task. Files of `role` are the ones to find; new files cannot be. */
export function goldOf(
  patches: readonly FilePatch[],
  role: FileRole,
): Pick<SuiteTask, "language" | "goldFiles" | "goldOther" | "goldTests" | "goldLines"> {
  const files = patches.flatMap(({ oldPath, ranges }) =>
    oldPath === undefined ? [] : [{ path: oldPath, ranges, role: classifyPath(oldPath).role }],
  );
  const gold = files.filter((file) => file.role === role);
  const rest = files.filter((file) => file.role !== role);
  const pathsOf = (some: typeof files): string[] => [...new Set(some.map(({ path }) => path))];
  return {
    language: commonLanguage(pathsOf(gold)),
    goldFiles: pathsOf(gold),
    goldOther: pathsOf(rest.filter((file) => COMPANION_ROLES.includes(file.role))),
    goldTests: pathsOf(rest.filter((file) => file.role === "test")),
    goldLines: Object.fromEntries(gold.map(({ path, ranges }) => [path, ranges])),
  };
}
