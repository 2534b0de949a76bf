import { pathTest } from "../check/path-test.js";
import { share } from "../check/shared-view.js";
import type { Change, Work } from "../check/work.js";
import { Recent } from "../recent.js";
import { expandBraces } from "../scope.js";
import { kindNamed } from "./kinds/table.js";
import { languagesOf } from "./matching.js";
import { runEntry } from "./run-check.js";
import { type CheckEntry, type Example, type Kind, listOf } from "./spec.js";

const EXTENSIONS: Record<string, string> = {
  ...{ typescript: "ts", javascript: "js", python: "py", ruby: "rb", rust: "rs" },
  ...{ kotlin: "kt", csharp: "cs", elixir: "ex", shell: "sh", "objective-c": "m" },
};

/** The file for an example that names none: one of the check's language. */
function samplePath({ forbid, require, when, files }: CheckEntry): string {
  const structure = [forbid, require, when].flatMap(listOf).find((each) => "language" in each);
  const [language] = structure ? languagesOf(structure) : [];
  const named = listOf(files)
    .flatMap(expandBraces)
    .map((glob) => /\.(\w+)$/.exec(glob)?.[1])
    .find(Boolean);
  return `src/example.${language ? (EXTENSIONS[language] ?? language) : (named ?? "ts")}`;
}

/** An example as work, and whether the check's `files` and `except` bear on it. They do if it names a path. */
function workOf(example: Example, entry: CheckEntry, kind: Kind): { work: Work; isPlaced: boolean } {
  const demand = entry[kind] ?? [];
  const spelled = typeof example === "string" ? kindNamed(kind).example(example, demand) : example;
  const { path, before, code = "changed", changed = [], commands = [] } = spelled;
  const [wanted] = listOf(entry.status);
  const status = spelled.status ?? (before === undefined ? (wanted ?? "added") : "modified");
  const changes = changed.map(
    (each): Change => ({
      path: each,
      status: spelled.status ?? wanted ?? "modified",
      before: "",
      after: `${code}\n`,
    }),
  );
  if (path !== undefined || changed.length === 0) {
    const file = path ?? samplePath(entry);
    const opening =
      file.endsWith(".php") && !code.includes("<?") && !file.endsWith(".blade.php") ? "<?php " : "";
    const after = status === "deleted" ? undefined : `${opening}${code}\n`;
    changes.unshift({ path: file, status, before: before ? `${opening}${before}\n` : "", after });
  }
  const events = [...changes.map((change) => ({ type: "edit" as const, path: change.path })), ...commands];
  return { work: { changes, events }, isPlaced: path !== undefined || changed.length > 0 };
}

async function tryExamples(entry: CheckEntry, kind: Kind): Promise<string[]> {
  const problems: string[] = [];
  for (const label of ["breach", "fine"] as const) {
    for (const [at, example] of entry.examples[label].entries()) {
      const { work, isPlaced } = workOf(example, entry, kind);
      const { verdict } = await runEntry(
        isPlaced ? entry : { ...entry, files: undefined, except: undefined },
        kind,
        {
          ...share(work),
          governs: () => true,
          mainLanguage: () => undefined,
          pathTest: (names) => pathTest(names, []),
          atRule: (note) => ({ path: "", line: 1, note }),
        },
      );
      if ((verdict === "ignored") !== (label === "breach"))
        problems.push(
          `${label} example ${at + 1} is ${label === "breach" ? "not caught" : "taken for a breach"}`,
        );
    }
  }
  return problems;
}

const tried = new Recent<Promise<string[]>>(1000);

/** The ways in which a check's examples do not do as they say. Rejects with a `CheckError`. */
export function exampleProblems(entry: CheckEntry, kind: Kind): Promise<string[]> {
  return tried.get(JSON.stringify(entry), () => tryExamples(entry, kind));
}
