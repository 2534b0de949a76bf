import type {
  FileId,
  IdentifierMention,
  PathMention,
  SearchIndex,
  StackFrame,
  TaskAnalysis,
} from "@firstread/contracts";
import { FIELDS } from "../text/term-key.js";
import { foldName } from "../text/tokenize.js";
import { baseName, corpusOf, moduleName, stemOf, symbolAt } from "./corpus.js";

/** A mention, and the files that it may mean equally well. */
export interface Resolved<Mention> {
  mention: Mention;
  files: FileId[];
}

/** A name in the task, and the passages that define it. */
export interface ResolvedName {
  mention: IdentifierMention;
  name: string;
  passages: number[];
  /** Whether the name's qualifier chose these among the definitions. */
  isQualified: boolean;
  /** Whether it is the last segment of its mention. */
  isLast: boolean;
}

/** What a task's paths, frames and names mean in one repository. */
export interface Mentions {
  paths: Resolved<PathMention>[];
  /** Dotted names that spell a file, such as `pkg.forms.fields`. */
  modules: Resolved<IdentifierMention>[];
  frames: Resolved<StackFrame>[];
  names: ResolvedName[];
}

const MAX_NAMES = 150;
const MAX_DEFINITIONS = 200;
const COMPILED_EXTENSION = /\.[cm]?jsx?$/;

function sharedTail(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && shared < b.length && a[a.length - 1 - shared] === b[b.length - 1 - shared])
    shared++;
  return shared;
}

function bestBy(files: readonly FileId[], score: (file: FileId) => number): FileId[] {
  const scores = files.map(score);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best === 0 ? [] : files.filter((_, at) => scores[at] === best);
}

/** The files whose paths end most like this one. A built `.js` file stands for its source. */
function resolvePath(index: SearchIndex, path: string): FileId[] {
  const exact = index.fileId(path);
  if (exact !== undefined) return [exact];
  const folders = path.toLowerCase().split("/");
  const name = folders.pop() ?? "";
  return bestBy(corpusOf(index).filesNamed(foldName(stemOf(path))), (file) => {
    const ownFolders = (index.files[file]?.path ?? "").toLowerCase().split("/");
    const ownName = ownFolders.pop() ?? "";
    const isSourceOf =
      COMPILED_EXTENSION.test(name) &&
      ownName.replace(/\.[cm]?tsx?$/, "") === name.replace(COMPILED_EXTENSION, "");
    const isSameName = ownName === name || isSourceOf || (!name.includes(".") && stemOf(ownName) === name);
    if (!isSameName) return 0;
    const shared = sharedTail(folders, ownFolders);
    // Another library's `core/base.py` is not our `forms/base.py`; a build folder hides the real one, though.
    const isElsewhere = shared === 0 && folders.length > 0 && ownFolders.length > 0 && !isSourceOf;
    return isElsewhere && /(?:-packages|node_modules|python[\d.]*)\//.test(path) ? 0 : 1 + shared;
  });
}

function foldedSegments(path: string): string[] {
  const folders = path.split("/").slice(0, -1);
  return (moduleName(path) === stemOf(path) ? [...folders, stemOf(baseName(path))] : folders).map(foldName);
}

function resolveModule(index: SearchIndex, segments: readonly string[]): FileId[] {
  const folded = segments.map(foldName);
  for (let length = folded.length; length >= 2; length--) {
    const files = bestBy(corpusOf(index).filesNamed(folded[length - 1] ?? ""), (file) =>
      Math.max(0, sharedTail(folded.slice(0, length), foldedSegments(index.files[file]?.path ?? "")) - 1),
    );
    if (files.length > 0) return files;
  }
  return [];
}

function resolveNames(index: SearchIndex, identifiers: readonly IdentifierMention[]): ResolvedName[] {
  const { fileOf, isSource } = corpusOf(index);
  const known = new Map<string, number[]>();
  const definitionsOf = (name: string): number[] => {
    let passages = known.get(name);
    if (!passages) {
      const all = [...index.text.postings(FIELDS.definition + foldName(name)).passages].sort((a, b) => a - b);
      const inSource = all.filter((passage) => isSource[fileOf[passage] ?? 0]);
      passages = inSource.length > 0 ? inSource : all;
      known.set(name, passages);
    }
    return passages;
  };

  const isWithin = (
    passage: number,
    qualifier: string,
    ownerFiles: ReadonlySet<number | undefined>,
  ): boolean => {
    const file = fileOf[passage] ?? 0;
    if (!ownerFiles.has(file)) return foldName(moduleName(index.files[file]?.path ?? "")) === qualifier;
    const symbol = symbolAt(index, passage);
    return foldName(symbol?.container ?? "").endsWith(qualifier);
  };

  return identifiers.slice(0, MAX_NAMES).flatMap((mention) =>
    mention.segments.flatMap((name, at): ResolvedName[] => {
      const passages = definitionsOf(name);
      if (passages.length === 0 || passages.length > MAX_DEFINITIONS) return [];
      const qualifier = mention.segments[at - 1];
      const ownerFiles = new Set(
        qualifier
          ? definitionsOf(qualifier)
              .slice(0, 8)
              .map((passage) => fileOf[passage])
          : [],
      );
      const chosen = qualifier
        ? passages.filter((passage) => isWithin(passage, foldName(qualifier), ownerFiles))
        : [];
      const isQualified = chosen.length > 0;
      return [
        {
          mention,
          name,
          passages: isQualified ? chosen : passages,
          isQualified,
          isLast: at === mention.segments.length - 1,
        },
      ];
    }),
  );
}

/** Looks up everything that the task points at. What the repository lacks is dropped. */
export function resolveMentions(index: SearchIndex, analysis: TaskAnalysis): Mentions {
  const resolve = <Mention>(
    mentions: readonly Mention[],
    find: (mention: Mention) => FileId[],
  ): Resolved<Mention>[] =>
    mentions.map((mention) => ({ mention, files: find(mention) })).filter(({ files }) => files.length > 0);
  return {
    paths: resolve(analysis.paths, ({ path }) => resolvePath(index, path)),
    frames: resolve(analysis.frames, ({ path }) => resolvePath(index, path)),
    modules: resolve(analysis.identifiers.slice(0, MAX_NAMES), ({ segments }) =>
      resolveModule(index, segments),
    ),
    names: resolveNames(index, analysis.identifiers),
  };
}
