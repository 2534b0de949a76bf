import { type FileId, languageFamily, type RepoIndex, type TaskAnalysis } from "@firstread/contracts";
import type { Ranking } from "@firstread/retrieval";
import { type Suggestions, suggestCommands } from "@firstread/validation";
import { pathOf } from "../queries/find-paths.js";
import { isTraced, likelyTargets } from "./evidence.js";

/** The commands that check a change to the likely targets. The long shots among them choose none. */
export async function planCommands(
  index: RepoIndex,
  { subject }: TaskAnalysis,
  ranking: Ranking,
  required: readonly FileId[],
): Promise<Suggestions> {
  const [first] = ranking.targets;
  if (!first) return { commands: [], diagnostics: [] };
  const isDoc = (file: FileId): boolean => index.files[file]?.role === "docs";
  const leading = likelyTargets(ranking, required).map(({ file }) => file);
  // The code that a doc is to describe ranks high too, but is only read.
  const isNamed = first.reasons.some(({ signal }) => signal === "named");
  const isForDocs = isDoc(first.file) && (subject === "docs" || isNamed);
  const likely = leading.filter((file) => !isForDocs || isDoc(file) || required.includes(file));
  const familyOf = (file: FileId): string => languageFamily(index.files[file]?.language);
  const families = likely.filter((file) => index.files[file]?.role === "source").map(familyOf);
  // Shared words do not make a Rust test run a Python script.
  const tests = ranking.tests.filter(
    (test) => families.length === 0 || families.includes(familyOf(test.file)) || isTraced(test),
  );
  return suggestCommands(index, {
    targets: ranking.targets.map(({ file }) => pathOf(index, file)),
    likely: likely.map((file) => pathOf(index, file)),
    tests: tests.map(({ file, cases }) => ({ path: pathOf(index, file), cases })),
  });
}
