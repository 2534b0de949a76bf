import type { FileFacts, FileId, Reference, ReferenceKind } from "@firstread/contracts";
import type { Definition, DefinitionFinder } from "../definitions.js";
import { bindsLocally, declaredType } from "./locals.js";
import { type Occurrence, qualifierAt } from "./occurrences.js";

/** What one occurrence is, and what it may stand for. */
export interface Reading {
  kind: ReferenceKind;
  definitions: Definition[];
  /** Whether the definitions are only those that a value of unknown type could have. */
  isGuess: boolean;
}

const NAMES_A_FIELD: Record<string, RegExp> = { python: /^=(?!=)/, go: /^:(?!=)/ };
const GO_TYPE = /^ +(?:\w|\*\w|\[\d*\])/;
const OWN_MEMBER = /^(?:this|self)\.(?=\w+$)/;

/** Reads the occurrences of one name in one file, which must be given in order. */
export class UseReader {
  readonly #finder: DefinitionFinder;
  readonly #file: FileId;
  readonly #facts: FileFacts;
  readonly #text: string;
  readonly #language: string;
  readonly #name: string;
  /** What the parser saw, and no occurrence has yet been matched with. */
  readonly unmatched: Reference[];
  readonly #definitions: number[];
  readonly #imports: FileFacts["imports"];
  readonly #shadowed = new Map<number, boolean>();
  #lines: string[] | undefined;

  constructor(
    finder: DefinitionFinder,
    file: FileId,
    facts: FileFacts,
    text: string,
    language: string,
    name: string,
  ) {
    this.#finder = finder;
    this.#file = file;
    this.#facts = facts;
    this.#text = text;
    this.#language = language;
    this.#name = name;
    this.unmatched = facts.references.filter((reference) => reference.name === name);
    this.#definitions = facts.symbols.flatMap((symbol, at) => (symbol.name === name ? at : []));
    this.#imports = facts.imports.filter(({ names }) =>
      names.some((one) => one.name === name || one.alias === name),
    );
  }

  read({ index, line, within }: Occurrence): Reading {
    const named = (kind: ReferenceKind, definitions: Definition[] = []) => ({
      kind,
      definitions,
      isGuess: false,
    });
    if (within === "comment") return named("comment");
    const parsed = this.unmatched.findIndex((reference) => reference.line === line);
    const defined = this.#definitions.findIndex((at) => {
      const { startLine = 0, endLine = 0, kind } = this.#facts.symbols[at] ?? {};
      return (
        startLine <= line && line <= endLine && (within === "code" || kind === "constant" || kind === "class")
      );
    });
    // A decorator may use the name that it stands above.
    if (
      defined >= 0 &&
      (parsed < 0 || this.#facts.symbols[this.#definitions[defined] ?? 0]?.startLine === line)
    ) {
      const [symbol = 0] = this.#definitions.splice(defined, 1);
      return named("definition", [{ file: this.#file, symbol }]);
    }
    const [entry] =
      within === "code" && (this.#imports[0]?.line ?? Infinity) <= line ? this.#imports.splice(0, 1) : [];
    if (entry) {
      const name = entry.names.find(({ alias }) => alias === this.#name)?.name ?? this.#name;
      return named("import", this.#finder.findImported(this.#file, { entry, name }, 0));
    }
    const [reference] = parsed < 0 ? [] : this.unmatched.splice(parsed, 1);
    // In Go, a name that a type follows is a field or parameter being declared.
    if (
      this.#language === "go" &&
      within === "code" &&
      GO_TYPE.test(this.#text.slice(index + this.#name.length, index + 200))
    )
      return named("value");
    if (reference) return this.resolve(reference, index);
    if (within !== "code")
      return named(within === "text" && /^(?:html|template)$/.test(this.#language) ? "markup" : within);

    const qualifier = qualifierAt(this.#text, index);
    const after = this.#text.slice(index + this.#name.length, index + this.#name.length + 3);
    const isKey =
      (NAMES_A_FIELD[this.#language] ?? /^(?:\??:(?!:)|=["'{])/).test(after) &&
      !/(?:case|\?) $/.test(this.#text.slice(Math.max(0, index - 5), index));
    if (!qualifier && (isKey || /[$@:-]/.test(this.#text[index - 1] ?? ""))) return named("value");
    const reading = this.resolve({ name: this.#name, kind: "type", line, qualifier }, index);
    return { ...reading, kind: after.startsWith("(") ? "call" : "value" };
  }

  /** What a reference leads to. Without `index` it is one that a convention implies, and is not written out. */
  resolve(reference: Reference, index?: number): Reading {
    const { kind, qualifier, line } = reference;
    const head = qualifier?.split(".")[0];
    if (!qualifier && this.#isShadowed(line)) return { kind, definitions: [], isGuess: false };
    const variable = qualifier?.replace(OWN_MEMBER, "") ?? "";
    const type =
      index !== undefined && /^(?!this$|self$|super$)[a-z_]\w*$/.test(variable)
        ? declaredType(this.#text, index, variable, this.#language)
        : undefined;
    const members = type ? this.#finder.findMemberOf(this.#file, type, reference) : [];
    if (members.length > 0) return { kind, definitions: members, isGuess: false };
    const { guesses } = this.#finder;
    const definitions = this.#finder.find(this.#file, reference);
    // `Order.objects.get` reaches a member of a member, whose type is not known.
    const isGuess = this.#finder.guesses > guesses || (head === "?" && definitions.length > 0);
    return { kind, definitions, isGuess };
  }

  #isShadowed(line: number): boolean {
    const { symbols, testCases } = this.#facts;
    const isAround = ({ startLine, endLine }: { startLine: number; endLine: number }) =>
      startLine <= line && line <= endLine;
    const around = symbols.find(
      (symbol) => symbol.kind !== "class" && symbol.kind !== "module" && isAround(symbol),
    );
    const scope = around ?? testCases.find(isAround);
    // A function that is defined inside another is a symbol, and is found as one.
    if (
      !scope ||
      symbols.some(
        ({ name, startLine }) =>
          name === this.#name && scope.startLine < startLine && startLine <= scope.endLine,
      )
    )
      return false;
    this.#lines ??= this.#text.split("\n");
    const isBound =
      this.#shadowed.get(scope.startLine) ??
      bindsLocally(
        this.#lines.slice(scope.startLine - 1, scope.endLine).join("\n"),
        this.#name,
        this.#language,
      );
    this.#shadowed.set(scope.startLine, isBound);
    return isBound;
  }
}
