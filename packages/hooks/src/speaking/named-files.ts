import type { FileId, RepoIndex } from "@firstread/contracts";

/** A word that ends like a file's name. It starts only at a word's edge, which keeps the search linear. */
const FILE_NAME = /(?<![\w./\\[\]$+-])[\w./\\[\]$+-]{1,300}\.[A-Za-z]\w{0,7}(?![\w/])/g;
/** A name that more files have says little about any of them. */
const MOST_NAMESAKES = 4;
const MOST_MENTIONS = 2000;

/** By an index's `pathTerms`, which an edit leaves the same. */
const namesakes = new WeakMap<object, Map<string, FileId[]>>();

/** The files whose last segment is this name. */
export function filesCalled(index: RepoIndex, name: string): readonly FileId[] {
  let byName = namesakes.get(index.pathTerms);
  if (!byName) {
    byName = new Map();
    for (const [file, { path }] of index.files.entries()) {
      const last = path.slice(path.lastIndexOf("/") + 1);
      if (!byName.get(last)?.push(file)) byName.set(last, [file]);
    }
    namesakes.set(index.pathTerms, byName);
  }
  return byName.get(name) ?? [];
}

/** How a text names a file. */
export interface Naming {
  /** 1 if no other file fits what was written. */
  share: number;
  count: number;
  /** How many other names came before its first mention. */
  order: number;
  /** Whether the whole path was written, so that a reader needs no search. */
  isWhole: boolean;
}

/** The indexed files that a text names, by their paths or the ends of them. */
export function namedFiles(index: RepoIndex, text: string): Map<FileId, Naming> {
  const named = new Map<FileId, Naming>();
  for (const mention of (text.match(FILE_NAME) ?? []).slice(0, MOST_MENTIONS)) {
    const written = `/${mention.replaceAll("\\", "/").replace(/^(?:\[|\.{0,3}\/)+/, "")}`;
    const pathOf = (file: FileId): string => `/${index.files[file]?.path}`;
    const called = filesCalled(index, written.slice(written.lastIndexOf("/") + 1));
    const whole = called
      .filter((file) => written.endsWith(pathOf(file)))
      .sort((a, b) => pathOf(b).length - pathOf(a).length);
    const files =
      whole.length > 0 ? whole.slice(0, 1) : called.filter((file) => pathOf(file).endsWith(written));
    if (files.length > MOST_NAMESAKES) continue;
    for (const file of files) {
      const before = named.get(file);
      named.set(file, {
        share: Math.max(before?.share ?? 0, 1 / files.length),
        count: (before?.count ?? 0) + 1,
        order: before?.order ?? named.size,
        isWhole: before?.isWhole || whole.length > 0,
      });
    }
  }
  return named;
}
