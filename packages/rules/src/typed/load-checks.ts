import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { resolveRoot } from "@firstread/inventory";
import { Recent } from "../recent.js";
import { astGrepResolver } from "./ast-grep-rules.js";
import { KIND_NAMES } from "./kinds/table.js";
import type { parseCheckFile } from "./parse-check-file.js";
import { quoteFinder } from "./quotes.js";
import { readRepositoryFile } from "./repository-file.js";
import {
  CHECK_FILE,
  type CheckEntry,
  CheckError,
  type CheckSet,
  checkDiagnostic,
  type Kind,
  listOf,
} from "./spec.js";

const parsed = new Recent<ReturnType<typeof parseCheckFile>>(4);
const ALL_KINDS = [...KIND_NAMES, "astGrep"] as const;

function kindOf(entry: CheckEntry): Kind {
  const [kind, another] = ALL_KINDS.filter((name) => entry[name] !== undefined);
  const invalid = (problem: string): CheckError => new CheckError("check_invalid", problem);
  if (!kind || another) throw invalid(`it needs exactly one of ${ALL_KINDS.join(", ")}`);
  if (!entry.rule && kind !== "astGrep") throw invalid("`rule` is missing");
  if (entry.when && !["require", "alsoChange", "run"].includes(kind))
    throw invalid("`when` goes only with `require`, `alsoChange` or `run`");
  if (entry.unless && kind !== "neverRun") throw invalid("`unless` goes only with `neverRun`");
  if (entry.status && (kind === "protect" || kind === "neverRun"))
    throw invalid(`\`status\` does not go with \`${kind}\`${kind === "protect" ? "; use its `allow`" : ""}`);
  return kind === "astGrep" ? "forbid" : kind;
}

/**
 * Reads a repository's `firstread.checks.yml`, for `checkRules`. An entry that is malformed, or whose quote has
 * left its rule file, gets a diagnostic with its line, and the others still count.
 */
export async function loadChecks(dir: string): Promise<CheckSet> {
  const root = resolveRoot(dir);
  const exists = (name: string): boolean =>
    lstatSync(join(root, name), { throwIfNoEntry: false }) !== undefined;
  const set: CheckSet = { checks: [], refused: [], diagnostics: [] };
  if (!exists(CHECK_FILE)) {
    const misnamed = CHECK_FILE.replace(/yml$/, "yaml");
    const message = `${misnamed} is not read. Rename it to ${CHECK_FILE}.`;
    if (exists(misnamed))
      set.diagnostics.push({ code: "check_file_invalid", severity: "warning", message, paths: [misnamed] });
    return set;
  }
  set.file = CHECK_FILE;
  const text = readRepositoryFile(root, CHECK_FILE);
  if (text === undefined) {
    const message = "this is not a text file of at most 16 MB inside the repository. Replace it with one.";
    return { ...set, diagnostics: [checkDiagnostic("check_file_invalid", 1, message)] };
  }
  const yaml = await import("./parse-check-file.js");
  const { items, diagnostics } = parsed.get(text, () => yaml.parseCheckFile(text));
  set.diagnostics.push(...diagnostics);
  const refuse = (
    line: number,
    id: string | undefined,
    state: "invalid" | "stale",
    problem: string,
    kind = "",
  ) => {
    set.refused.push({ id: id ?? "", line, kind, state, problems: [problem] });
    const message = `${id ? `the check ${id}` : "this check"} is not run: ${problem.replace(/\.$/, "")}.`;
    set.diagnostics.push(checkDiagnostic(`check_${state}`, line, message));
  };
  const findQuote = quoteFinder((path) => readRepositoryFile(root, path));
  const resolve = astGrepResolver(root, yaml);
  const ids = new Set<string>();
  for (const item of items) {
    const { line } = item;
    if (!("entry" in item)) {
      refuse(line, item.id, "invalid", item.problem);
      continue;
    }
    const { id, rule: source, astGrep } = item.entry;
    try {
      if (ids.size === ids.add(id).size)
        throw new CheckError("check_invalid", "an earlier check has the same id");
      const kind = kindOf(item.entry);
      const named = astGrep === undefined ? undefined : resolve(item.entry, astGrep);
      const sources = listOf(source);
      const rules = source
        ? sources.map(({ file, quote }) => findQuote(posix.normalize(file.replaceAll("\\", "/")), quote))
        : [named?.rule];
      if (rules.every((rule) => rule !== undefined)) {
        set.checks.push(...rules.map((rule) => ({ entry: named?.entry ?? item.entry, line, kind, rule })));
        continue;
      }
      const file = sources[rules.indexOf(undefined)]?.file;
      refuse(line, id, "stale", `its quote is not in ${file}; update the check, or remove it`, kind);
    } catch (error) {
      if (!(error instanceof CheckError)) throw error;
      refuse(line, id, "invalid", error.message);
    }
  }
  return set;
}
