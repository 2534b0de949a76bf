import { type FileId, type FileRole, listAt } from "@firstread/contracts";
import { VIEW_COUNT, VIEW_SLOTS } from "../match/bm25.js";
import type { Evidence } from "../match/evidence.js";
import { topPositions } from "../match/top-positions.js";
import { tallyCoChanges } from "../signals/history.js";
import { wantedRole } from "../signals/kind.js";
import { tallyEdges } from "../signals/links.js";
import type { Walk } from "../signals/shared.js";

const WANTED_ROLE_SLOTS = 100;
const TIED_LEADERS = 5;
const SLOTS_PER_TIE = 6;
const OTHER_ROLE_SLOTS: Partial<Record<FileRole, number>> = { source: 60, test: 30, docs: 12 };
const LEADING_COMMITS = 5;
const GROUP_SLOTS = 30;
const DEFAULT_SLOTS = 6;
const MAX_FILES_PER_MENTION = 8;

const MEASURES = 5;

/** Writes each file's measures side by side. */
function measureFiles(evidence: Evidence, files: readonly FileId[], into: Float64Array): void {
  const words = evidence.words.fileScores;
  const phrases = evidence.phrases.fileScores;
  const definitions = evidence.definitions.fileScores;
  const { paths } = evidence;
  for (let at = 0, slot = 0; at < files.length; at++) {
    const file = files[at] as number;
    const all = file * VIEW_COUNT + VIEW_SLOTS.all;
    const title = file * VIEW_COUNT + VIEW_SLOTS.title;
    into[slot++] = words[all] ?? 0;
    into[slot++] = words[title] ?? 0;
    into[slot++] = (phrases[all] ?? 0) ** 0.5;
    into[slot++] = (paths.all[file] ?? 0) + (paths.title[file] ?? 0);
    into[slot++] = ((definitions[all] ?? 0) + (definitions[title] ?? 0)) ** 0.5;
  }
}

function bestOf(measures: Float64Array, first: number): number {
  let best = Number.MIN_VALUE;
  for (let slot = first; slot < measures.length; slot += MEASURES)
    best = Math.max(best, measures[slot] as number);
  return best;
}

function addRelative(total: Float32Array, measures: Float64Array, first: number): void {
  const best = bestOf(measures, first);
  for (let at = 0; at < total.length; at++)
    (total[at] as number) += (measures[at * MEASURES + first] as number) / best;
}

/** A cheap score of every file: its text, path and definitions, each against the best among files of its role. */
function roughScores(evidence: Evidence, files: readonly FileId[]): Float32Array {
  const measures = new Float64Array(files.length * MEASURES);
  measureFiles(evidence, files, measures);
  const total = new Float32Array(files.length);
  for (let measure = 0; measure < MEASURES; measure++) addRelative(total, measures, measure);
  return total;
}

/** The best matches of each role, best first. */
function matchingByRole(evidence: Evidence): Map<FileRole, FileId[]> {
  const { index, words, paths } = evidence;
  const byRole = new Map<FileRole, FileId[]>();
  index.files.forEach(({ role }, file) => {
    if (words.file(file, "all") === 0 && paths.all[file] === 0) return;
    if (!byRole.get(role)?.push(file)) byRole.set(role, [file]);
  });
  return new Map(
    [...byRole].map(([role, files]) => {
      const slots =
        role === wantedRole(evidence.analysis)
          ? WANTED_ROLE_SLOTS
          : (OTHER_ROLE_SLOTS[role] ?? DEFAULT_SLOTS);
      return [role, topPositions(roughScores(evidence, files), slots).map((at) => files[at] ?? 0)];
    }),
  );
}

function pointedAt({ index, mentions, corpus, quotes, commits }: Evidence): FileId[] {
  const fileOf = (passage: number): FileId => corpus.fileOf[passage] ?? 0;
  return [
    ...[...mentions.paths, ...mentions.frames, ...mentions.modules].map(({ files }) => files),
    ...mentions.names
      .filter(({ passages }) => passages.length <= 2)
      .map(({ passages }) => passages.map(fileOf)),
    ...[commits.all, commits.title]
      .flatMap((similar) => similar.slice(0, LEADING_COMMITS))
      .map(({ commit }) => [...listAt(index.history.files, commit)]),
    ...quotes.map(({ passage }) => [fileOf(passage)]),
  ]
    .filter((files) => files.length <= MAX_FILES_PER_MENTION)
    .flat();
}

/** The second file of a change may share no word with the task: it is tied to the first, or was changed lately. */
function addTied(
  { index, corpus }: Evidence,
  best: readonly FileId[],
  walk: Walk,
  listed: Set<FileId>,
): void {
  const { history, graph } = index;
  for (let commit = 0; commit < Math.min(LEADING_COMMITS, history.files.offsets.length - 1); commit++) {
    const files = listAt(history.files, commit);
    for (const file of files.length <= MAX_FILES_PER_MENTION ? files : []) listed.add(file);
  }
  const leaders = best.slice(0, TIED_LEADERS).map((file, rank) => ({ file, probability: 1 / (1 + rank) }));
  const ties = [
    tallyCoChanges(index, leaders).entries(),
    tallyEdges(graph.imports, graph.importedBy, leaders).entries(),
    tallyEdges(graph.importedBy, graph.imports, leaders).entries(),
    [walk.bases, ...walk.steps]
      .flatMap((reached) => reached.entries())
      .map(([passage, amount]): [FileId, number] => [corpus.fileOf[passage] ?? 0, amount]),
  ];
  for (const tied of ties) {
    const amounts = tied.map(([file, amount]) => (corpus.isSource[file] && !listed.has(file) ? amount : 0));
    for (const at of topPositions(amounts, SLOTS_PER_TIE)) listed.add(tied[at]?.[0] ?? 0);
  }
}

/**
 * The files worth scoring in full, ascending: the best of each role, and whatever the task points at. With the walk of
 * a task, also their ties, unless nothing matches at all.
 */
export function shortlist(evidence: Evidence, required: readonly FileId[], walk?: Walk): FileId[] {
  const matching = matchingByRole(evidence);
  const listed = new Set([...required, ...[...matching.values()].flat(), ...pointedAt(evidence)]);
  if (walk && matching.size > 0)
    addTied(evidence, matching.get(wantedRole(evidence.analysis)) ?? [], walk, listed);
  return [...listed].sort((a, b) => a - b);
}

/** The files of a group that are worth scoring in full, even if none matches the task. */
export function bestOfGroup(evidence: Evidence, group: readonly FileId[]): FileId[] {
  const scores = roughScores(evidence, group).map(
    (value, at) => value + 0.01 + (evidence.corpus.isSource[group[at] ?? 0] ?? 0),
  );
  return topPositions(scores, GROUP_SLOTS).map((at) => group[at] ?? 0);
}
