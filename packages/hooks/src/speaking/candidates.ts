import { type FileId, listAt, type Plan, type RankedSymbol, type RepoIndex } from "@firstread/contracts";
import { analyzeTask, rankTask } from "@firstread/retrieval";
import type { Conversation } from "../conversation/conversation.js";
import { definitionsOf } from "../definitions.js";
import { type Naming, namedFiles } from "./named-files.js";
import type { Features } from "./prompt-features.js";

/** A file that the model does not have, and the evidence that this turn will need it. */
export interface Candidate {
  path: string;
  features: Features;
  /** The definitions that match, best first. */
  symbols: RankedSymbol[];
  /** Whether the prompt gives its whole path. */
  isSpeltOut: boolean;
}

/** How many targets a ranking is asked for. The model may have most of the first few. */
export const RANKED_FILES = 20;

/** A client loads these by itself, and prompts mention them without meaning "read it". */
const RULE_FILE = /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI)\.md$/;
const OWN_WORDS = 400;
const CONTEXT_CHARACTERS = 1500;
const EARLIER_TEXTS = 30;
const LONGEST_TEXT = 20_000;
const RECENT_COMMITS = 40;
/** The files of this many last commits are candidates, with no other evidence. */
const OWN_COMMITS = 4;
const CO_CHANGE_COMMITS = 600;
const MOST_BY_TIES = 12;
const COMPOUND_NAME = /\b[A-Za-z]\w{0,60}?[a-z\d][A-Z_]\w{0,60}/g;
const MOST_NAMES = 60;
const MOST_NAMESAKES = 8;

/** Gathers features by file, leaving out what the model has or has been told. */
class Evidence {
  readonly byFile = new Map<FileId, Candidate>();
  readonly #index: RepoIndex;
  readonly #conversation: Conversation;

  constructor(index: RepoIndex, conversation: Conversation) {
    this.#index = index;
    this.#conversation = conversation;
  }

  isOpen(file: FileId | undefined): file is FileId {
    const path = this.#index.files[file ?? -1]?.path;
    if (path === undefined || RULE_FILE.test(path)) return false;
    return !this.#conversation.seen.has(path) && !this.#conversation.said.has(path);
  }

  add(file: FileId | undefined, features: Features, symbols: RankedSymbol[] = []): void {
    if (!this.isOpen(file)) return;
    const path = this.#index.files[file]?.path ?? "";
    const candidate = this.byFile.get(file) ?? { path, features: {}, symbols, isSpeltOut: false };
    if (candidate.symbols.length === 0) candidate.symbols = symbols;
    Object.assign(candidate.features, features);
    this.byFile.set(file, candidate);
  }

  /** A ranked list, with each open file's chance and its place among the open ones. */
  addRanked(
    name: string,
    list: readonly { file: FileId | undefined; probability: number; symbols?: RankedSymbol[] }[],
  ): void {
    list
      .filter(({ file }) => this.isOpen(file))
      .forEach(({ file, probability, symbols }, rank) => {
        this.add(
          file,
          { [`${name}.chance`]: Math.sqrt(probability), [`${name}.place`]: 1 / (1 + rank) },
          symbols,
        );
      });
  }

  addNamed(name: string, named: ReadonlyMap<FileId, Naming>): void {
    for (const [file, { share, count, order }] of named) {
      this.add(file, {
        [`${name}.named`]: share,
        [`${name}.often`]: Math.log(count) / 2,
        [`${name}.early`]: share / (1 + order),
        [`${name}.among_many`]: Math.log(named.size) / 3,
      });
    }
  }
}

/** What the prompt goes on from: the last reply, or else the prompt before. */
function rankWithContext(index: RepoIndex, prompt: string, { replies, prompts }: Conversation) {
  const before = [prompts.at(-1)?.slice(0, OWN_WORDS), replies.at(-1)?.slice(-CONTEXT_CHARACTERS)].filter(
    Boolean,
  );
  if (before.length === 0) return undefined;
  const task = [prompt.slice(0, OWN_WORDS).replaceAll("\n", " ") || "Continue", ...before.reverse()].join(
    "\n\n",
  );
  return rankTask(index, analyzeTask(task), { limit: RANKED_FILES });
}

/** The files that define the names which a prompt writes as code. */
function addDefiners(evidence: Evidence, index: RepoIndex, prompt: string): void {
  const shares = new Map<FileId, number>();
  for (const name of [...new Set(prompt.slice(0, LONGEST_TEXT).match(COMPOUND_NAME))].slice(0, MOST_NAMES)) {
    const exact = definitionsOf(index, name, MOST_NAMESAKES).filter(({ symbol }) => symbol.name === name);
    for (const { file } of exact) shares.set(file, (shares.get(file) ?? 0) + 1 / exact.length);
  }
  for (const [file, share] of shares)
    if (share >= 0.5 || evidence.byFile.has(file))
      evidence.add(file, { "in_prompt.defines": Math.log1p(share) });
}

/** The branch's own work. An uncommitted change counts as the latest commit, which it is about to be. */
function addRecentWork(evidence: Evidence, index: RepoIndex): void {
  const count = Math.min(RECENT_COMMITS, index.history.files.offsets.length - 1);
  const uncommitted = index.changes.flatMap(({ path }) => index.fileId(path) ?? []);
  const commits = Array.from({ length: count }, (_, commit): FileId[] => [
    ...listAt(index.history.files, commit),
  ]);
  const work = new Map<FileId, Features>();
  [...(uncommitted.length > 0 ? [uncommitted.slice(0, 50)] : []), ...commits].forEach((files, age) => {
    for (const file of files) {
      const features = work.get(file) ?? { "work.latest": 1 / (1 + age), "work.focused": 0, "work.often": 0 };
      (features["work.focused"] as number) += 0.7 ** age / Math.sqrt(files.length);
      (features["work.often"] as number) += 0.93 ** age / 4;
      work.set(file, features);
      if (age < OWN_COMMITS) evidence.add(file, {});
    }
  });
  for (const file of evidence.byFile.keys()) evidence.add(file, work.get(file) ?? {});
}

/** For each file, how strongly it is tied to those that the agent has been working on. */
function tiesToWork(index: RepoIndex, { seen, edited }: Conversation): Record<string, Map<FileId, number>> {
  const weights = new Map<FileId, number>();
  for (const [path, age] of seen) {
    const file = index.fileId(path);
    if (file !== undefined) weights.set(file, 0.6 ** age * (edited.has(path) ? 1 : 0.4));
  }
  const ties = { imports: new Map<FileId, number>(), history: new Map<FileId, number>() };
  const add = (sums: Map<FileId, number>, file: FileId, amount: number) =>
    sums.set(file, (sums.get(file) ?? 0) + amount);
  for (const [own, weight] of weights) {
    for (const lists of [index.graph.imports, index.graph.importedBy]) {
      const neighbors = listAt(lists, own);
      for (const file of neighbors) add(ties.imports, file, weight / Math.sqrt(neighbors.length));
    }
  }
  const count = weights.size > 0 ? Math.min(CO_CHANGE_COMMITS, index.history.files.offsets.length - 1) : 0;
  for (let commit = 0; commit < count; commit++) {
    const files = listAt(index.history.files, commit);
    const shared = files.reduce((sum, file) => sum + (weights.get(file) ?? 0), 0);
    if (shared > 0)
      for (const file of files) add(ties.history, file, (0.99 ** commit * shared) / files.length);
  }
  return ties;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** A file's name without its ending and its marks of being a test. */
function subjectOf(path: string): string {
  return path
    .slice(folderOf(path).length)
    .replace(/\..*/, "")
    .replace(/^test_|[_-]?(?:tests?|spec)$/i, "");
}

function addTies(evidence: Evidence, index: RepoIndex, conversation: Conversation): void {
  const ties = Object.entries(tiesToWork(index, conversation));
  for (const [, sums] of ties) {
    const strongest = [...sums].filter(([file]) => evidence.isOpen(file)).sort((a, b) => b[1] - a[1]);
    for (const [file] of strongest.slice(0, MOST_BY_TIES)) evidence.add(file, {});
  }
  const edited = [...conversation.edited.keys()];
  const [folders, subjects] = [new Set(edited.map(folderOf)), new Set(edited.map(subjectOf))];
  for (const [file, { path }] of evidence.byFile) {
    evidence.add(file, {
      ...Object.fromEntries(ties.map(([name, sums]) => [`tie.${name}`, Math.log1p(sums.get(file) ?? 0)])),
      "tie.folder": Number(folders.has(folderOf(path))),
      "tie.namesake": Number(subjects.has(subjectOf(path))),
    });
  }
}

/** The files that a turn might need and the model lacks. `plan` is that of the prompt alone; small talk has none. */
export function findCandidates(
  index: RepoIndex,
  prompt: string,
  plan: Plan | undefined,
  conversation: Conversation,
): Candidate[] {
  const evidence = new Evidence(index, conversation);
  const listed = (items: readonly { path: string; confidence?: number; symbols?: RankedSymbol[] }[] = []) =>
    items.map(({ path, confidence = 0, symbols }) => ({
      file: index.fileId(path),
      probability: confidence,
      symbols,
    }));
  evidence.addRanked("plan", listed(plan?.targetFiles));
  evidence.addRanked("plan_tests", listed(plan?.relatedTests));
  evidence.addRanked("plan_docs", listed([...(plan?.docs ?? []), ...(plan?.companions ?? [])]));
  const withContext = rankWithContext(index, prompt, conversation);
  evidence.addRanked("context", withContext?.targets ?? []);
  evidence.addRanked("context_tests", withContext?.tests ?? []);

  const { prompts, replies } = conversation;
  const inPrompt = namedFiles(index, prompt);
  const earlier = [...prompts.slice(-EARLIER_TEXTS), ...replies.slice(-EARLIER_TEXTS, -1)];
  evidence.addNamed("in_prompt", inPrompt);
  evidence.addNamed("in_reply", namedFiles(index, replies.at(-1)?.slice(0, LONGEST_TEXT) ?? ""));
  evidence.addNamed(
    "earlier",
    namedFiles(
      index,
      earlier
        .map((text) => text.slice(0, LONGEST_TEXT))
        .reverse()
        .join("\n"),
    ),
  );

  addDefiners(evidence, index, prompt);
  addTies(evidence, index, conversation);
  addRecentWork(evidence, index);
  const { passageOffsets } = index.text;
  return Array.from(evidence.byFile, ([file, candidate]) => ({
    ...candidate,
    isSpeltOut: inPrompt.get(file)?.isWhole ?? false,
    features: {
      ...candidate.features,
      [`role.${index.files[file]?.role}`]: 1,
      "in_prompt.names_another": Number(inPrompt.size > 0 && !inPrompt.has(file)),
      "file.best_definition": Math.sqrt(candidate.symbols[0]?.score ?? 0),
      "file.definitions": Math.log((passageOffsets[file + 1] ?? 0) - (passageOffsets[file] ?? 0)) / 4,
    },
  }));
}
