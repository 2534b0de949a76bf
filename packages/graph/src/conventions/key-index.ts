import {
  type FileId,
  type Key,
  type KeySpace,
  keyPosting,
  keyTerm,
  type SourceTree,
  type TextIndex,
} from "@firstread/contracts";
import { append, memoize, once } from "../collections.js";
import { createLayout, type Layout } from "../linking/layout.js";
import { sharedDepth } from "../paths.js";
import { IMPLIED_KEYS, impliedBy, keysOf } from "./implied-keys.js";
import { fitOf, spacesFor } from "./match-keys.js";
import { createFileFinder } from "./named-files.js";

/** A key in a file. */
export interface KeyPlace {
  file: FileId;
  key: Key;
}

/** The routes, templates, translations, classes, tables and settings of a tree, and who uses each. */
export interface KeyIndex {
  /** What a file declares and uses, with what its path implies. */
  keysOf(file: FileId): Key[];
  /** Where a key that a file uses is declared; for a file that it names, line 1. Empty if unknown or ambiguous. */
  declarationsOf(file: FileId | undefined, use: Key): KeyPlace[];
  /** The uses that lead to a declaration. */
  usesOf(declaration: KeyPlace): KeyPlace[];
  /**
   * The uses that have a declaration's term, whatever they lead to.
   * @internal
   */
  namesakesOf(declaration: Key): KeyPlace[];
}

/** More files than this, equally close, and a name says nothing about which is meant. */
const MAX_FILES = 4;

function bestBy<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const best = scores.reduce((most, each) => Math.max(most, each), 0);
  return best === 0 ? [] : items.filter((_, at) => scores[at] === best);
}

function fileOfPassage({ passageOffsets }: TextIndex, passage: number): FileId {
  let [low, high] = [0, passageOffsets.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if ((passageOffsets[middle] ?? 0) <= passage) low = middle;
    else high = middle;
  }
  return low;
}

/** With a text index, a look-up reads only the files that have its term. Without one, the first reads them all. */
export function createKeyIndex(layout: Layout, text: TextIndex | undefined): KeyIndex {
  const { tree, pathOf } = layout;
  const findFiles = createFileFinder(layout);
  const keysIn = memoize((file: FileId) => keysOf(pathOf(file), tree.facts(file)));
  const postingsIn = memoize((file: FileId) => {
    const places = new Map<string, KeyPlace[]>();
    // Those that the path implies come last.
    for (const key of keysIn(file).slice(0, tree.facts(file)?.keys?.length ?? 0))
      append(places, keyPosting(key), { file, key });
    return places;
  });
  const everyPosting = once(() => {
    const files = new Map<string, FileId[]>();
    for (let file = 0; file < tree.files.length; file++)
      for (const posting of postingsIn(file).keys()) append(files, posting, file);
    return files;
  });
  const written = memoize((posting: string): KeyPlace[] => {
    const files = text
      ? new Set(Array.from(text.postings(posting).passages, (passage) => fileOfPassage(text, passage)))
      : (everyPosting().get(posting) ?? []);
    return [...files].sort((a, b) => a - b).flatMap((file) => postingsIn(file).get(posting) ?? []);
  });
  const implied = memoize((space: KeySpace) => {
    const places = new Map<string, KeyPlace[]>();
    for (const row of IMPLIED_KEYS.filter((each) => each.space === space)) {
      const matching = layout.fixed(`paths like ${row.path}`, () =>
        [...tree.files.keys()].filter((file) => row.path.test(pathOf(file))),
      );
      for (const file of matching) {
        for (const key of impliedBy(row, pathOf(file), () => tree.facts(file)))
          append(places, keyPosting(key), { file, key });
      }
    }
    return places;
  });
  const placesLike = (key: Key, spaces: KeySpace[], declares: boolean): KeyPlace[] => {
    const posting = keyPosting({ ...key, declares });
    return [
      ...written(posting).filter((place) => spaces.includes(place.key.space)),
      ...spaces.flatMap((space) => implied(space).get(posting) ?? []),
    ];
  };

  function declarationsOf(from: FileId | undefined, use: Key): KeyPlace[] {
    const path = from === undefined ? "" : pathOf(from);
    const isTest = (file = -1): boolean => tree.files[file]?.role === "test";
    // The routes and settings that a test sets up are its own.
    const isVisible = ({ file }: KeyPlace): boolean =>
      !isTest(file) || file === from || (isTest(from) && /^(?:file|view|fixture)$/.test(use.space));
    const named = (from === undefined ? [] : findFiles(from, use))
      .map((file) => ({ file, key: { ...use, line: 1, declares: true } }))
      .filter(isVisible);
    const declared = keyTerm(use) === "" || named.length > 0 ? [] : placesLike(use, spacesFor(use), true);
    const fitting = bestBy(declared.filter(isVisible), ({ file, key }) =>
      fitOf({ key: use, path }, { key, path: pathOf(file) }),
    );
    const closest = bestBy([...named, ...fitting], ({ file }) =>
      file === from ? Number.MAX_VALUE : 1 + sharedDepth(path, pathOf(file)),
    );
    return new Set(closest.map(({ file }) => file)).size > MAX_FILES ? [] : closest;
  }

  const namesakesOf = (declaration: Key): KeyPlace[] =>
    placesLike(declaration, [declaration.space, "any"], false);
  return {
    keysOf: keysIn,
    declarationsOf,
    namesakesOf,
    usesOf: ({ file, key }) =>
      namesakesOf(key).filter((use) =>
        declarationsOf(use.file, use.key).some((found) => found.file === file && found.key.name === key.name),
      ),
  };
}

/** Opens the keys of a tree, such as a repository's index. Look-ups are remembered, so keep it for one question. */
export function openKeys(tree: SourceTree & { text?: TextIndex }): KeyIndex {
  return createKeyIndex(createLayout(tree), tree.text);
}
