import type { FileId, Reason, SearchIndex } from "@firstread/contracts";
import { type Evidence, gatherEvidence } from "../match/evidence.js";
import { topPositions } from "../match/top-positions.js";
import { reasonsFor, signalScores } from "../rank/explain.js";
import { conditionsOf } from "../rank/files.js";
import { score, tabulate } from "../rank/model.js";
import { DEFAULT_WEIGHTS } from "../rank/rank-task.js";
import { shortlist } from "../rank/shortlist.js";
import { DIRECT_SIGNALS } from "../signals/table.js";
import { analyzeTask } from "../task/analyze-task.js";

/** A file that matches a query. */
export interface FileMatch {
  file: FileId;
  /** From 0 to 1, against the best match. */
  score: number;
  reasons: Reason[];
  /** Where its best-matching definition starts. */
  line?: number;
}

/** A search asks where something is, not what to change, so tests and docs are held back only a little. */
const ROLE_WEIGHT_SHARE = 0.3;

function bestLine({ index, words, definitions }: Evidence, file: FileId): number | undefined {
  const facts = index.facts(file);
  const first = (index.text.passageOffsets[file] ?? 0) + 1;
  const ranges = facts ? [...facts.symbols, ...facts.testCases] : [];
  const scores = ranges.map(
    (_, at) => words.passage(first + at, "all") + 2 * definitions.passage(first + at, "all"),
  );
  return ranges[topPositions(scores, 1)[0] ?? -1]?.startLine;
}

/** Full-text search over files of every role. `total` counts every file that holds a word of the query. */
export function searchFiles(
  index: SearchIndex,
  query: string,
  limit: number,
): { matches: FileMatch[]; total: number } {
  const evidence = gatherEvidence(index, { ...analyzeTask(query), subject: undefined });
  const rough = index.files.map(
    (_, file) => evidence.words.file(file, "all") + (evidence.paths.all[file] ?? 0),
  );
  const candidates = shortlist(evidence, topPositions(rough, limit));
  const features = DIRECT_SIGNALS.flatMap((signal) => signal(evidence));
  const model = Object.fromEntries(
    Object.entries(DEFAULT_WEIGHTS.direct).map(([name, weight]) => [
      name,
      name.startsWith("role.") ? weight * ROLE_WEIGHT_SHARE : weight,
    ]),
  );
  const scored = score(candidates, features, tabulate(candidates, features), model, conditionsOf(evidence));
  const matches = scored.items.slice(0, limit).map((file, row) => ({
    file,
    score: ((scored.probabilities[row] ?? 0) / (scored.probabilities[0] ?? 1)) ** 0.25,
    reasons: reasonsFor(scored, row, signalScores(scored, row), 3),
    line: bestLine(evidence, file),
  }));
  return { matches, total: Math.max(candidates.length, rough.filter((value) => value > 0).length) };
}
