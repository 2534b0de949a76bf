import { posix } from "node:path";
import { type CodeSymbol, type FileId, listAt, type RepoIndex } from "@firstread/contracts";
import { findCoChanges } from "@firstread/graph";
import { classifyPath } from "@firstread/inventory";
import { tokenize } from "@firstread/retrieval";
import { fold, loosely, piecesOf } from "./names.js";
import { type Mention, Source } from "./source.js";

/** A name that more files have is too common to follow. */
const MAX_FILES_READ = 40;
const MAX_PARTNERS = 200;
const MARKUP = /\.(?:html?|vue|svelte|erb|heex|twig|s?css|blade\.php|[jt]sx)$/;

/** What an import calls a file: its name without the extension, or its folder's for an index. */
export function stemOf(path: string): string {
  const stem = posix.basename(path).replace(/(?<=.)(?:\.d)?\.\w+$/, "");
  return stem === "index" || stem === "__init__" ? posix.basename(posix.dirname(path)) : stem;
}

/** A file's folders, innermost first. */
export function above(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? ["."] : [folder, ...above(folder)];
}

/** An edit leaves the list of paths as it was, and so this stays valid. */
const stemsByIndex = new WeakMap<object, Map<string, string[]>>();

/** The repository as it is after a change: an index, with some files put in the place of its own. */
export class Codebase {
  readonly index: RepoIndex;
  /** Undefined for a file that is not there. */
  readonly #replaced: ReadonlyMap<string, Source | undefined>;
  readonly #sources = new Map<string, Source | undefined>();
  readonly #files = new Map<string, string[]>();
  readonly #partners = new Map<string, Map<string, { together: number; of: number }>>();
  #replacedByWord: Map<string, string[]> | undefined;

  constructor(index: RepoIndex, replaced: ReadonlyMap<string, Source | undefined>) {
    this.index = index;
    this.#replaced = replaced;
  }

  has(path: string): boolean {
    return this.#replaced.has(path)
      ? this.#replaced.get(path) !== undefined
      : this.index.fileId(path) !== undefined;
  }

  isReplaced(path: string): boolean {
    return this.#replaced.has(path);
  }

  roleOf(path: string): string {
    return (this.index.files[this.index.fileId(path) ?? -1] ?? classifyPath(path)).role;
  }

  source(path: string): Source | undefined {
    if (this.#replaced.has(path)) return this.#replaced.get(path);
    if (!this.#sources.has(path)) {
      const id = this.index.fileId(path) ?? -1;
      const file = this.index.files[id];
      const text = file && this.index.readText(id);
      this.#sources.set(
        path,
        file && text !== undefined ? new Source(file, text, this.index.facts(id)) : undefined,
      );
    }
    return this.#sources.get(path);
  }

  /** The files, be they there or deleted by the change, that an import could mean by a name. */
  withStem(stem: string): string[] {
    let stems = stemsByIndex.get(this.index.pathTerms);
    if (!stems) {
      stems = new Map();
      for (const { path } of this.index.files)
        if (!stems.get(stemOf(path))?.push(path)) stems.set(stemOf(path), [path]);
      stemsByIndex.set(this.index.pathTerms, stems);
    }
    return [
      ...new Set([
        ...(stems.get(stem) ?? []),
        ...[...this.#replaced.keys()].filter((path) => stemOf(path) === stem),
      ]),
    ];
  }

  /** The files that may have a name, in any spelling of it as one word. It reads none of them. */
  filesWith(name: string): string[] {
    let paths = this.#files.get(name);
    if (!paths) {
      const [first = [], ...others] = (name.match(/[\w\u0080-\uffff]+/g) ?? [])
        .flatMap((word) =>
          tokenize(word)
            .slice(-1)
            .map((term) => [...this.filesUnder(term), ...(this.#words().get(fold(word)) ?? [])]),
        )
        .sort((left, right) => left.length - right.length);
      const sets = others.map((each) => new Set(each));
      paths = first.filter((path) => sets.every((each) => each.has(path)));
      this.#files.set(name, paths);
    }
    return paths;
  }

  /** The source files that are named after a type, and declare it. */
  filesDeclaring(type: string): string[] {
    const isType = ({ name, kind }: CodeSymbol): boolean =>
      fold(name) === fold(type) && /^(?:class|type|module)$/.test(kind);
    const paths = this.filesWith(type).filter(
      (path) =>
        this.roleOf(path) === "source" && (fold(stemOf(path)) === fold(type) || stemOf(path) === "models"),
    );
    return paths.filter((path) => this.source(path)?.facts?.symbols.some(isType));
  }

  /** The unchanged files that the index lists under a term. */
  filesUnder(term: string): string[] {
    const { passageOffsets: offsets } = this.index.text;
    const ids = new Set<FileId>();
    for (const passage of this.index.text.postings(term).passages) {
      let [low, high] = [0, offsets.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if ((offsets[middle] ?? 0) <= passage) low = middle + 1;
        else high = middle;
      }
      ids.add(low - 1);
    }
    return this.#pathsOf([...ids].sort((left, right) => left - right)).filter(
      (path) => !this.#replaced.has(path),
    );
  }

  /** The files that stand in the place of the index's. */
  get replaced(): Source[] {
    return [...this.#replaced.values()].filter((source) => source !== undefined);
  }

  /** Where a pattern for a name matches. Undefined if the name is too common to follow. */
  mentions(name: string, pattern: RegExp = loosely(name), most = MAX_FILES_READ): Mention[] | undefined {
    const paths = this.filesWith(name);
    return paths.length > most ? undefined : paths.flatMap((path) => this.source(path)?.find(pattern) ?? []);
  }

  /** Whether markup spells a name with dashes, as it does a prop, a target or a component. */
  isInMarkup(name: string): boolean {
    const dashed = piecesOf(name).join("-");
    const paths = this.filesWith(dashed).filter((path) => MARKUP.test(path));
    return paths
      .slice(0, MAX_FILES_READ)
      .some((path) => this.source(path)?.text.toLowerCase().includes(dashed.toLowerCase()));
  }

  /** The files that import a file, or that it imports. */
  linked(path: string, direction: "imports" | "importedBy"): string[] {
    const id = this.index.fileId(path);
    return id === undefined
      ? []
      : this.#pathsOf([...listAt(this.index.graph[direction], id)]).filter((each) => this.has(each));
  }

  /** How often other files changed along with one. */
  partners(path: string): Map<string, { together: number; of: number }> {
    let partners = this.#partners.get(path);
    if (!partners) {
      const id = this.index.fileId(path);
      const found = id === undefined ? [] : findCoChanges(this.index.history, id, MAX_PARTNERS);
      partners = new Map(
        found.map(({ file, together, of }) => [this.index.files[file]?.path ?? "", { together, of }]),
      );
      this.#partners.set(path, partners);
    }
    return partners;
  }

  /** The share of a file's commits that changed another too, drawn toward none where there are few. */
  coChange(path: string, other: string): number {
    const { together = 0, of = 0 } = this.partners(path).get(other) ?? {};
    return together / (of + 2);
  }

  #pathsOf(ids: FileId[]): string[] {
    return ids.flatMap((id) => this.index.files[id]?.path ?? []);
  }

  #words(): Map<string, string[]> {
    if (this.#replacedByWord) return this.#replacedByWord;
    const byWord = new Map<string, string[]>();
    for (const { path, text } of this.replaced) {
      const words = new Set([...new Set(text.match(/[\w\u0080-\uffff]+/g))].map(fold));
      for (const word of words) if (!byWord.get(word)?.push(path)) byWord.set(word, [path]);
    }
    this.#replacedByWord = byWord;
    return byWord;
  }
}
