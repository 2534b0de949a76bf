import {
  type CodeSymbol,
  type FileFacts,
  type FileGraph,
  type FileId,
  languageFamily,
  listAt,
  type Reference,
  type SourceTree,
} from "@firstread/contracts";
import { memoize } from "./collections.js";
import {
  type Binding,
  defaultExportName,
  dependenciesLike,
  findBinding,
  renamedExports,
} from "./imported-names.js";
import { hostLanguage } from "./linking/layout.js";
import { folderOf, segmentsOf } from "./paths.js";
import { expandAlias } from "./resolvers/elixir.js";

/** A symbol: `symbol` is its position in the file's `facts.symbols`. */
export interface Definition {
  file: FileId;
  symbol: number;
}

/** How many of a file's dependencies one look-up reads, and how far it follows bases and re-exports. */
const MAX_DEPENDENCIES = 64;
const MAX_DEPTH = 6;
/** A call on a value of unknown type is reported only if this few methods in reach have its name. */
const MAX_GUESSES = 3;

const TEMPLATE = /^(?:html|template)$/;
const SELF = new Set(["self", "this", "$this", "cls", "Self", "static"]);
const SUPER = new Set(["super", "super()", "base", "parent"]);
/** Languages in which a bare name may be a member of the enclosing class. */
const IMPLICIT_SELF = new Set(["java", "kotlin", "csharp", "cpp", "ruby", "swift", "dart", "scala"]);
/** Languages in which a name from another file always needs an import that names it, or a wildcard. */
const EXPLICIT_IMPORTS = new Set([
  "python",
  "javascript",
  "typescript",
  "tsx",
  "vue",
  "svelte",
  "astro",
  "rust",
  "lua",
  "zig",
]);

/**
 * Where a reference in a file is defined, through aliases, re-exports, `self` and base classes. Values have no
 * known types, so a call on one gives the few methods of that name among the file's dependencies.
 */
export function findDefinitions(
  tree: SourceTree,
  graph: FileGraph,
  file: FileId,
  reference: Reference,
): Definition[] {
  return new DefinitionFinder(tree, graph).find(file, reference);
}

/** The position of the innermost symbol around a line that passes the check, or -1. */
export function enclosingSymbol(
  symbols: readonly CodeSymbol[],
  line: number,
  check: (symbol: CodeSymbol) => boolean = () => true,
): number {
  return symbols.findLastIndex(
    (symbol) => symbol.startLine <= line && line <= symbol.endLine && check(symbol),
  );
}

/** The last segment of a symbol's container. */
function ownerOf(symbol: CodeSymbol | undefined): string | undefined {
  return symbol?.container?.slice(symbol.container.lastIndexOf(".") + 1);
}

/** Looks up many references while decoding each file's facts once. */
export class DefinitionFinder {
  readonly facts: (file: FileId) => FileFacts | undefined;
  /** How many answers so far were guesses at the type of a value. */
  guesses = 0;
  private readonly defaultExportOf: (file: FileId) => string;
  private readonly tree: SourceTree;
  private readonly graph: FileGraph;
  private readonly bases = new Map<string, Definition[]>();

  private readonly isThorough: boolean;

  /** @param isThorough Whether a name may be sought beyond a file's edges and facts, which is too slow for ranking. */
  constructor(tree: SourceTree, graph: FileGraph, isThorough = false) {
    this.isThorough = isThorough;
    this.tree = tree;
    this.graph = graph;
    this.facts = memoize((file: FileId) => tree.facts(file));
    this.defaultExportOf = memoize((file: FileId) => defaultExportName(tree, file));
  }

  symbolAt({ file, symbol }: Definition): CodeSymbol | undefined {
    return this.facts(file)?.symbols[symbol];
  }

  find(file: FileId, { name, qualifier, line }: Reference, depth = 0): Definition[] {
    if (depth > MAX_DEPTH) return [];
    if (/^(?:elixir|terraform|hcl)$/.test(hostLanguage(this.tree.files[file])))
      return this.findByAddress(file, name, qualifier);
    if (qualifier === undefined) return this.findBare(file, name, line, depth);
    if (SELF.has(qualifier) || SUPER.has(qualifier)) {
      const owner = this.classAround(file, line);
      const members = owner ? this.findMember(file, owner, name, depth, SUPER.has(qualifier)) : [];
      if (members.length > 0 || this.language(file) !== "rust") return members;
    }
    const path = segmentsOf(qualifier);
    const last = path.at(-1) ?? "";
    let isForeignType = false;
    if (/^_*[A-Z]/.test(last)) {
      const outer = path.length > 1 ? path.slice(0, -1).join(".") : undefined;
      const members = this.find(
        file,
        { name: last, qualifier: outer, line, kind: "type" },
        depth + 1,
      ).flatMap((type) => this.findMember(type.file, this.symbolAt(type)?.name ?? "", name, depth + 1));
      if (members.length > 0) return members;
      // A call on a type that is not in the repository is no call on a value.
      isForeignType = path.length === 1 && /[a-z]/.test(last);
    }

    const binding = findBinding(this.facts(file)?.imports ?? [], path[0] ?? "");
    const isPath = /^(?:rust|cpp|java|kotlin|csharp|php|ruby|scala)$/.test(this.language(file));
    if (binding || isPath) {
      const prefix = binding ? [binding.entry.specifier, binding.name ?? []].flat() : path.slice(0, 1);
      const module = [...prefix, ...path.slice(1)].join("/");
      const found = this.findInModule(file, module, name, depth, binding && !isPath ? 0 : 1);
      if (found.length > 0) return found;
      // A member of something from outside the repository.
      if (binding && !this.looksInternal(file, module)) return [];
    }
    return isForeignType ? [] : this.guessMethod(file, name, last);
  }

  /** A member of the type that a file knows by a dotted name. */
  findMemberOf(file: FileId, type: string, { name, line }: Reference): Definition[] {
    const dot = type.lastIndexOf(".");
    const qualifier = dot < 0 ? undefined : type.slice(0, dot);
    return this.find(file, { name: type.slice(dot + 1), qualifier, line, kind: "type" }, 1).flatMap((found) =>
      this.findMember(found.file, this.symbolAt(found)?.name ?? "", name, 1),
    );
  }

  /** The members of bases and interfaces that a method overrides or implements. */
  findOverridden(member: Definition): Definition[] {
    const { kind, name = "" } = this.symbolAt(member) ?? {};
    const found = new Map([[`${member.file} ${member.symbol}`, member]]);
    for (const each of kind === "method" ? found.values() : []) {
      for (const base of this.basesOf(each.file, ownerOf(this.symbolAt(each)) ?? ""))
        for (const above of this.findMember(base.file, this.symbolAt(base)?.name ?? "", name, 1))
          found.set(`${above.file} ${above.symbol}`, above);
    }
    return [...found.values()].slice(1);
  }

  /** In Elixir and HCL a qualifier is never a value, and spells the container of what it leads to. */
  private findByAddress(file: FileId, name: string, qualifier: string | undefined): Definition[] {
    const written = expandAlias(this.facts(file)?.imports ?? [], qualifier ? `${qualifier}.${name}` : name);
    const isMeant = (symbol: CodeSymbol): boolean =>
      written.includes(".") ? `${symbol.container}.${symbol.name}` === written : symbol.kind !== "constant";
    const declared = (other: FileId) =>
      this.named(other, written.slice(written.lastIndexOf(".") + 1), isMeant);
    const own = declared(file);
    return own.length > 0 ? own : this.dependencies(file).flatMap(declared);
  }

  private language(file: FileId): string {
    return this.tree.files[file]?.language ?? "";
  }

  private dependencies(file: FileId): FileId[] {
    const familyOf = (other: FileId): string => languageFamily(hostLanguage(this.tree.files[other]));
    const [own, isTemplate] = [familyOf(file), TEMPLATE.test(this.language(file))];
    // A convention's edge may lead to another language, whose names mean nothing here.
    return Array.from(listAt(this.graph.imports, file))
      .filter((other) => (isTemplate ? this.language(other) !== "css" : familyOf(other) === own))
      .slice(0, MAX_DEPENDENCIES);
  }

  /** An include brings in what the header includes, and its implementation. */
  private visibleFrom(file: FileId): FileId[] {
    const direct = this.dependencies(file);
    if (languageFamily(this.language(file)) !== "c") return direct;
    const all = new Set([...direct, ...direct.flatMap((header) => this.dependencies(header))]);
    all.delete(file);
    return [...all].slice(0, MAX_DEPENDENCIES);
  }

  private looksInternal(file: FileId, module: string): boolean {
    return (dependenciesLike(this.tree, this.graph, file, module)[0]?.score ?? 0) > 0;
  }

  private named(file: FileId, name: string, check: (symbol: CodeSymbol) => boolean): Definition[] {
    const found: Definition[] = [];
    this.facts(file)?.symbols.forEach((candidate, symbol) => {
      if (candidate.name === name && check(candidate)) found.push({ file, symbol });
    });
    return found;
  }

  /** Symbols that belong to the file or a namespace, not to a class or function. */
  private topLevel(file: FileId, name: string): Definition[] {
    const isNamespace = (container: string): boolean =>
      this.facts(file)?.symbols.some((other) => other.kind === "module" && container.endsWith(other.name)) ??
      false;
    return this.named(
      file,
      name,
      ({ kind, container }) => kind !== "method" && (!container || isNamespace(container)),
    );
  }

  private classAround(file: FileId, line: number): string | undefined {
    const symbols = this.facts(file)?.symbols ?? [];
    const around =
      symbols[enclosingSymbol(symbols, line, ({ kind }) => kind === "method" || kind === "class")];
    return around?.kind === "class" ? around.name : ownerOf(around);
  }

  private findBare(file: FileId, name: string, line: number, depth: number): Definition[] {
    const { symbols = [], imports = [] } = this.facts(file) ?? {};
    const language = this.language(file);
    const around = symbols[enclosingSymbol(symbols, line)];
    const scope = `${around?.container ? `${around.container}.` : ""}${around?.name}.`;
    const nested = this.named(
      file,
      name,
      ({ kind, container }) => kind !== "method" && scope.startsWith(`${container}.`),
    );
    if (nested.length > 0) return nested;
    const local = this.topLevel(file, name);
    if (local.length > 0) return local;

    const binding = findBinding(imports, name);
    if (binding && language !== "go") {
      const imported = this.findImported(file, binding, depth);
      if (imported.length > 0 || EXPLICIT_IMPORTS.has(language)) return imported;
    }
    const owner = IMPLICIT_SELF.has(language) && depth === 0 ? this.classAround(file, line) : undefined;
    const members = owner ? this.findMember(file, owner, name, depth) : [];
    if (members.length > 0) return members;

    const hasWildcard = imports.some(({ names }) => names.some((one) => one.name === "*" && !one.alias));
    if (EXPLICIT_IMPORTS.has(language) && !hasWildcard) return [];
    const folderAt = (other: FileId): string => folderOf(this.tree.files[other]?.path ?? "");
    const visible = this.visibleFrom(file).filter(
      (other) => language !== "go" || hasWildcard || folderAt(other) === folderAt(file),
    );
    // A template calls its framework's helpers, which may be methods, by their bare names.
    const found = visible.flatMap((other) =>
      TEMPLATE.test(language)
        ? this.named(other, name, ({ exported }) => exported)
        : this.topLevel(other, name),
    );
    if (found.length === 0 && language === "go") return this.findInPackage(file, name);
    const exported = found.filter((definition) => this.symbolAt(definition)?.exported);
    if (found.length > 0 || !(binding || hasWildcard) || !IMPLICIT_SELF.has(language))
      return exported.length > 0 ? exported : found;
    // A statically imported member.
    return this.guessMethod(file, name, "");
  }

  /** A Go file has no edge to a sibling whose unexported value it only reads. */
  private findInPackage(file: FileId, name: string): Definition[] {
    if (!this.isThorough) return [];
    const folder = folderOf(this.tree.files[file]?.path ?? "");
    return this.tree.files.flatMap(({ path, language }, other) =>
      language === "go" &&
      folderOf(path) === folder &&
      this.facts(other)?.namespace === this.facts(file)?.namespace
        ? this.topLevel(other, name)
        : [],
    );
  }

  /** What an import's name stands for. */
  findImported(file: FileId, { entry, name }: Binding, depth: number): Definition[] {
    if (name !== undefined && name !== "default")
      return this.findInModule(file, entry.specifier, name, depth, 0);
    const [module] = dependenciesLike(this.tree, this.graph, file, entry.specifier);
    if (!module || module.score === 0) return [];
    return this.findExport(module.file, this.defaultExportOf(module.file), depth + 1);
  }

  /** Every file that defines an imported name is a direct dependency, so no chain of wildcards is walked. */
  private findInModule(
    file: FileId,
    module: string,
    name: string,
    depth: number,
    minScore: number,
  ): Definition[] {
    // A Go package never imports itself, so `errors.New` is not the `New` of its own `errors.go`.
    const isOwnPackage = (other: FileId): boolean =>
      this.language(file) === "go" && this.facts(other)?.namespace === this.facts(file)?.namespace;
    const ranked = dependenciesLike(this.tree, this.graph, file, module)
      .slice(0, MAX_DEPENDENCIES)
      .filter((other) => !isOwnPackage(other.file));
    // An alias may resemble no path; a bare package name that resembles none is another project's.
    if (ranked[0]?.score === 0 && /^\w/.test(module) && !/^(?:crate|super|self)\b/.test(module)) return [];
    for (const { file: other, score } of ranked) {
      if (score < minScore && !/^(?:crate|super|self)\b/.test(module)) break;
      const found =
        score === ranked[0]?.score ? this.findExport(other, name, depth + 1) : this.topLevel(other, name);
      if (found.length > 0) return found;
    }
    return [];
  }

  private findExport(file: FileId, name: string, depth: number): Definition[] {
    const own = this.topLevel(file, name);
    if (own.length > 0 || depth > MAX_DEPTH) return own;
    const binding = findBinding(this.facts(file)?.imports ?? [], name);
    if (binding?.name !== undefined) return this.findImported(file, binding, depth);
    const renamed = this.isThorough
      ? renamedExports(this.tree, file).find(({ alias }) => alias === name)
      : undefined;
    return renamed ? this.findExport(file, renamed.name, depth + 1) : [];
  }

  private findMember(
    file: FileId,
    owner: string,
    name: string,
    depth: number,
    skipOwn = false,
  ): Definition[] {
    const declaredIn = (other: FileId): Definition[] =>
      this.named(other, name, (symbol) => ownerOf(symbol) === owner);
    const own = skipOwn ? [] : declaredIn(file);
    if (own.length > 0 || depth > MAX_DEPTH) return own;
    for (const base of this.basesOf(file, owner)) {
      const inherited = this.findMember(base.file, this.symbolAt(base)?.name ?? "", name, depth + 1);
      if (inherited.length > 0) return inherited;
    }
    // These languages let other files add methods to a type.
    const isOpen = /^(?:go|rust|cpp|csharp|ruby|swift|objective-c)$/.test(this.language(file));
    return isOpen && !skipOwn ? this.dependencies(file).flatMap(declaredIn) : [];
  }

  private basesOf(file: FileId, owner: string): Definition[] {
    const key = `${file} ${owner}`;
    const known = this.bases.get(key);
    if (known) return known;
    // Resolving a base may ask for this class's bases again.
    this.bases.set(key, []);
    const { symbols = [], references = [] } = this.facts(file) ?? {};
    const isType = ({ kind }: CodeSymbol): boolean => kind === "class" || kind === "module";
    const bases = references
      .filter(
        ({ kind, line }) =>
          kind === "inherit" && symbols[enclosingSymbol(symbols, line, isType)]?.name === owner,
      )
      .flatMap((reference) => this.find(file, reference, 1))
      .filter((base) => base.file !== file || this.symbolAt(base)?.name !== owner);
    this.bases.set(key, bases);
    return bases;
  }

  /** A receiver named like one of the classes, as `order` is like `Order`, settles it. */
  private guessMethod(file: FileId, name: string, receiver: string): Definition[] {
    this.guesses++;
    // An extension is a function that is called like a method.
    const hasExtensions = /^(?:csharp|kotlin)$/.test(this.language(file));
    const methods = [file, ...this.visibleFrom(file)].flatMap((other) =>
      this.named(
        other,
        name,
        ({ kind, container }) => kind === "method" || (hasExtensions && kind === "function" && !!container),
      ),
    );
    const hint = receiver.replace(/[$@_]/g, "").toLowerCase();
    const ownerAt = (method: Definition): string => ownerOf(this.symbolAt(method))?.toLowerCase() ?? "";
    const hinted = hint.length > 2 ? methods.filter((method) => ownerAt(method).endsWith(hint)) : [];
    const likely = hinted.length > 0 ? hinted : methods;
    return new Set(likely.map((method) => `${method.file} ${ownerAt(method)}`)).size <= MAX_GUESSES
      ? likely
      : [];
  }
}
