import type { CodeSymbol, FileId, PackedLists, SearchIndex } from "@firstread/contracts";
import { keptWith } from "../remember.js";
import { foldName } from "../text/tokenize.js";

/** Statistics of an index that no task changes. */
export interface Corpus {
  fileCount: number;
  sourceCount: number;
  isSource: Uint8Array;
  /** Each passage's file. */
  fileOf: Uint32Array;
  /** In words. */
  fileLengths: Uint32Array;
  /** Over source files, which are what is usually being compared. */
  meanFileLength: number;
  meanPassageLength: number;
  /** The files with a folded stem. A file that stands for its folder is also under the folder's name. */
  filesNamed(foldedStem: string): readonly FileId[];
}

const STANDS_FOR_FOLDER = /^(?:index|init|mod|main|lib)$/;

/** A path's last segment. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A path without its last segment; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A file name up to its first dot, a leading one aside. */
export function stemOf(path: string): string {
  const name = baseName(path);
  const dot = name.indexOf(".", 1);
  return dot < 0 ? name : name.slice(0, dot);
}

/** The name that people call a file by: its stem, or its folder's name for `index.ts` and the like. */
export function moduleName(path: string): string {
  const stem = stemOf(path);
  return (STANDS_FOR_FOLDER.test(foldName(stem)) && baseName(folderOf(path))) || stem;
}

function groupByStem(index: SearchIndex): Map<string, FileId[]> {
  const groups = new Map<string, FileId[]>();
  const add = (name: string, file: FileId): void => {
    if (!groups.get(name)?.push(file)) groups.set(name, [file]);
  };
  index.files.forEach(({ path }, file) => {
    const stem = foldName(stemOf(path));
    add(stem, file);
    const folder = STANDS_FOR_FOLDER.test(stem) ? foldName(baseName(folderOf(path))) : stem;
    if (folder !== stem) add(folder, file);
  });
  return groups;
}

const byStem = keptWith<PackedLists, Map<string, FileId[]>>();

function measure(index: SearchIndex): Corpus {
  const { passageOffsets, passageLengths } = index.text;
  const fileCount = index.files.length;
  const isSource = new Uint8Array(fileCount);
  const fileOf = new Uint32Array(passageLengths.length);
  const fileLengths = new Uint32Array(fileCount);
  let sourceCount = 0;
  let sourceWords = 0;
  let sourcePassages = 0;
  for (let file = 0, passage = 0; file < fileCount; file++) {
    const first = passage;
    let length = 0;
    for (const end = passageOffsets[file + 1] ?? 0; passage < end; passage++) {
      fileOf[passage] = file;
      length += passageLengths[passage] ?? 0;
    }
    fileLengths[file] = length;
    if (index.files[file]?.role !== "source") continue;
    isSource[file] = 1;
    sourceCount++;
    sourceWords += length;
    sourcePassages += passage - first;
  }
  return {
    fileCount,
    sourceCount,
    isSource,
    fileOf,
    fileLengths,
    meanFileLength: (sourceWords + 200) / (sourceCount + 1),
    meanPassageLength: (sourceWords + 50) / (sourcePassages + 1),
    filesNamed: (foldedStem) => byStem(index.pathTerms, () => groupByStem(index)).get(foldedStem) ?? [],
  };
}

const measured = keptWith<SearchIndex, Corpus>();

/** Measures an index once. */
export function corpusOf(index: SearchIndex): Corpus {
  return measured(index, () => measure(index));
}

/** The passage of a definition. */
export function passageOf({ text }: SearchIndex, { file, symbol }: { file: FileId; symbol: number }): number {
  return (text.passageOffsets[file] ?? 0) + 1 + symbol;
}

/** The file of a passage, and its position among that file's symbols: -1 for the text outside them. */
export function definitionAt(index: SearchIndex, passage: number): { file: FileId; symbol: number } {
  const file = corpusOf(index).fileOf[passage] ?? 0;
  return { file, symbol: passage - (index.text.passageOffsets[file] ?? 0) - 1 };
}

/** The definition that a passage is, if it is one. */
export function symbolAt(index: SearchIndex, passage: number): CodeSymbol | undefined {
  const { file, symbol } = definitionAt(index, passage);
  return index.facts(file)?.symbols[symbol];
}
