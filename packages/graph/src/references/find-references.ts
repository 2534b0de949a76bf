import {
  type FileGraph,
  type FileId,
  listAt,
  type ReferenceKind,
  refuseUnknownOptions,
  type SourceTree,
  type TextIndex,
} from "@firstread/contracts";
import { type KeyIndex, openKeys } from "../conventions/key-index.js";
import { type Definition, DefinitionFinder } from "../definitions.js";
import { renamedExports } from "../imported-names.js";
import { findOccurrences } from "./occurrences.js";
import { type Reading, UseReader } from "./resolve-use.js";

/** A line that holds a name. */
export interface NameUse {
  file: FileId;
  line: number;
  kind: ReferenceKind;
  /**
   * `resolved`: it leads to one of the definitions. `likely`: it is a member of a value of unknown type, and few
   * others in reach have that name. `name`: only the name matches. `other`: it leads to a namesake.
   */
  match: "resolved" | "likely" | "name" | "other";
}

/** Which uses to find. */
export interface ReferenceSearch {
  /** The definitions that are meant. By default, every definition of the name. */
  definitions?: readonly Definition[];
  /** At least the files that hold a name, as `filesWithName` of `@firstread/retrieval` gives. By default, all are read. */
  filesWith?: (name: string) => Iterable<FileId> | undefined;
}

const CONSTRUCTOR = /^(?:constructor|__init__|initialize|__construct|init)$/;
const STRENGTH = { resolved: 3, likely: 2, name: 1, other: 0 };
const idOf = ({ file, symbol }: Definition): string => `${file} ${symbol}`;

class Search {
  readonly uses = new Map<string, NameUse>();
  readonly #tree: SourceTree;
  readonly #finder: DefinitionFinder;
  readonly #keys: KeyIndex;
  readonly #meant: Set<string> | undefined;
  /** The members of bases and interfaces through which a call may reach the definitions. */
  readonly #overridden: Set<string>;
  readonly #name: string;

  constructor(
    tree: SourceTree,
    graph: FileGraph,
    name: string,
    definitions: readonly Definition[] | undefined,
  ) {
    this.#tree = tree;
    this.#name = name;
    this.#finder = new DefinitionFinder(tree, graph, true);
    this.#keys = openKeys(tree);
    this.#meant = definitions && new Set(definitions.map(idOf));
    this.#overridden = new Set(
      definitions?.flatMap((member) => this.#finder.findOverridden(member)).map(idOf),
    );
  }

  #matchOf({ definitions, isGuess }: Reading): NameUse["match"] {
    if (definitions.length === 0) return "name";
    const isMeant = (found: Definition): boolean =>
      this.#meant
        ? this.#meant.has(idOf(found)) || this.#overridden.has(idOf(found))
        : [this.#name, "default"].includes(this.#finder.symbolAt(found)?.name ?? "");
    if (definitions.some(isMeant)) return isGuess ? "likely" : "resolved";
    return isGuess || !this.#meant ? "name" : "other";
  }

  #note(use: NameUse): void {
    const known = this.uses.get(`${use.file} ${use.line}`);
    const isBetter =
      !known ||
      STRENGTH[use.match] > STRENGTH[known.match] ||
      (use.match === known.match && known.kind === "string");
    if (isBetter) this.uses.set(`${use.file} ${use.line}`, use);
  }

  /** Whether a key on the line has the name, and is declared somewhere. */
  #isKnownKey(file: FileId, line: number): boolean {
    return this.#keys
      .keysOf(file)
      .some(
        (key) =>
          (key.line === line || key.space === "style") &&
          (key.name === this.#name || key.name.endsWith(`.${this.#name}`)) &&
          (key.declares ? key.line === line : this.#keys.declarationsOf(file, key).length > 0),
      );
  }

  /** Notes the uses of a name in a file. An alias counts only where it leads to what is meant. */
  read(file: FileId, name: string): void {
    const text = this.#tree.readText(file) ?? "";
    const language = this.#tree.files[file]?.language ?? "";
    const facts = this.#finder.facts(file);
    const reader = facts && new UseReader(this.#finder, file, facts, text, language, name);
    const note = (line: number, reading: Reading, isWritten: boolean): void => {
      const isText = /^(?:string|markup|text)$/.test(reading.kind);
      const match = isText && isWritten && this.#isKnownKey(file, line) ? "resolved" : this.#matchOf(reading);
      // The facts take any name with a capital for a type's.
      const kind = reading.kind === "type" && /^[A-Z\d]+_[A-Z\d_]+$/.test(name) ? "value" : reading.kind;
      if (isWritten || match === "resolved") this.#note({ file, line, kind, match });
    };
    for (const occurrence of findOccurrences(text, language, name)) {
      const kind = occurrence.within === "code" ? "value" : occurrence.within;
      note(
        occurrence.line,
        reader?.read(occurrence) ?? { kind, definitions: [], isGuess: false },
        name === this.#name,
      );
    }
    for (const reference of reader?.unmatched ?? [])
      if (reader) note(reference.line, reader.resolve(reference), false);
  }

  /** The keys of this name that are declared lead to uses that spell them otherwise, as Rails's `t(".title")` does. */
  readKeys(): void {
    for (const declaration of this.#keys.declarationsOf(undefined, {
      space: "any",
      name: this.#name,
      line: 0,
      declares: false,
    })) {
      this.#note({
        file: declaration.file,
        line: declaration.key.line,
        kind: "definition",
        match: "resolved",
      });
      for (const { file, key } of this.#keys.usesOf(declaration))
        this.#note({ file, line: key.line, kind: "string", match: "resolved" });
    }
  }
}

/** A constructor is called by the name of its class. */
function findConstructions(
  tree: SourceTree,
  graph: FileGraph,
  name: string,
  options: ReferenceSearch,
): NameUse[] {
  return (CONSTRUCTOR.test(name) ? (options.definitions ?? []) : []).flatMap(({ file, symbol }) => {
    const symbols = tree.facts(file)?.symbols ?? [];
    const owner = symbols[symbol]?.container?.split(".").at(-1) ?? "";
    const type = symbols.findLastIndex(
      (each, at) => at < symbol && each.name === owner && each.kind === "class",
    );
    const uses =
      type < 0
        ? []
        : findReferences(tree, graph, owner, { ...options, definitions: [{ file, symbol: type }] });
    return uses.filter(({ kind, match }) => kind === "call" && match === "resolved");
  });
}

/**
 * Every line that holds a name as a whole word, and those that use it under an alias or by a convention. The order is
 * that of the files and their lines.
 */
export function findReferences(
  tree: SourceTree & { text?: TextIndex },
  graph: FileGraph,
  name: string,
  options: ReferenceSearch = {},
): NameUse[] {
  refuseUnknownOptions("findReferences", options, { definitions: true, filesWith: true });
  const filesWith = (word: string): FileId[] => [...(options.filesWith?.(word) ?? tree.files.keys())];
  const search = new Search(tree, graph, name, options.definitions);
  const pending = new Map<string, { file: FileId; name: string }>();
  const add = (file: FileId, local: string): unknown =>
    pending.set(`${file} ${local}`, { file, name: local });
  for (const file of filesWith(name)) add(file, name);
  for (const { file, name: local } of pending.values()) {
    search.read(file, local);
    const { imports = [], symbols = [] } = tree.facts(file) ?? {};
    const importers = [...listAt(graph.importedBy, file)];
    for (const { names, kind } of imports) {
      for (const { alias } of names.filter((one) => one.name === local)) {
        if (!alias) continue;
        add(file, alias);
        if (kind === "reexport" || tree.files[file]?.language === "python")
          for (const other of filesWith(alias)) add(other, alias);
      }
    }
    for (const { alias } of renamedExports(tree, file).filter((one) => one.name === local))
      for (const other of filesWith(alias)) add(other, alias);
    // A default export is imported under any name.
    if (!symbols.some((symbol) => symbol.name === local && !symbol.container)) continue;
    if (!/^(?:export default|module\.exports =) /m.test(tree.readText(file) ?? "")) continue;
    for (const importer of importers)
      for (const { names } of tree.facts(importer)?.imports ?? [])
        for (const one of names) if (one.name === "default" && one.alias) add(importer, one.alias);
  }
  search.readKeys();
  for (const use of findConstructions(tree, graph, name, options))
    search.uses.set(`${use.file} ${use.line}`, use);
  return [...search.uses.values()].sort((a, b) => a.file - b.file || a.line - b.line);
}
