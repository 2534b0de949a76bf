import type { CheckStatus, Diagnostic } from "@firstread/contracts";

/** The name of a repository's check file. */
export const CHECK_FILE = "firstread.checks.yml";

/** One, or a list of them. */
export type Several<Item> = Item | Item[];

/** The items of {@link Several}. */
export function listOf<Item>(items: Several<Item> | undefined): Item[] {
  return items === undefined ? [] : Array.isArray(items) ? items : [items];
}

/** An ast-grep rule object, with the `language` of its code and perhaps `constraints` and `utils`. */
export interface Structure {
  language: Several<string>;
  [key: string]: unknown;
}

/** Where in a file text counts. `code`, the default, is all but comments. */
export type Layer = "code" | "comments" | "anywhere";

/** Something that a file can contain. */
export type Matcher =
  | Structure
  | { text: string; in?: Layer }
  | { regex: string; in?: Layer }
  /** A name or a call as a rule would quote it, in any language. */
  | { code: string }
  /** A construct by its name in words, as `classes`. */
  | { construct: string };

/** What each kind of check is given. */
export interface Demands {
  forbid: Several<Matcher>;
  require: Several<Matcher>;
  protect: Several<string> | { paths: Several<string>; allow?: ("add" | "modify" | "delete" | "generate")[] };
  name: Several<string> | { regex: string };
  forbidImport: Several<string>;
  alsoChange: Several<string>;
  run: Several<string>;
  neverRun: Several<string>;
}

/** The kinds of check. */
export type Kind = keyof Demands;

/** What a check asks: one of the {@link Demands}. */
export interface CheckBody extends Partial<Demands> {
  /** For `require`, `alsoChange` and `run`: new code that makes the demand apply. */
  when?: Several<Matcher>;
  /** For `neverRun`: the forms in which its commands may be run. */
  unless?: Several<string>;
}

/** Some work, in short. A string is code, a path or a command line, as the kind of check suggests. */
export type Example =
  | string
  | {
      path?: string;
      code?: string;
      before?: string;
      status?: "added" | "modified" | "deleted";
      changed?: string[];
      commands?: string[];
    };

/** One entry of a check file. */
export interface CheckEntry extends CheckBody {
  id: string;
  rule?: Several<{ file: string; quote: string }>;
  files?: Several<string>;
  except?: Several<string>;
  /** It applies only to files that were changed in this way. */
  status?: Several<"added" | "modified" | "deleted">;
  /** The path or id of one of the project's ast-grep rules. */
  astGrep?: string;
  message?: string;
  examples: { breach: Example[]; fine: Example[] };
}

/** A check that could be read, and whose rule is still there. An entry with several rules gives one for each. */
export interface LoadedCheck {
  entry: CheckEntry;
  /** Where it starts in the check file. */
  line: number;
  kind: Kind;
  rule: NonNullable<CheckStatus["rule"]>;
}

/** A repository's check file, read. */
export interface CheckSet {
  /** Absent if there is none. */
  file?: string;
  /**
   * The checks that can run.
   * @internal
   */
  checks: LoadedCheck[];
  /** The entries that cannot. */
  refused: CheckStatus[];
  diagnostics: Diagnostic[];
}

/** A warning about a line of the check file. */
export function checkDiagnostic(code: string, line: number, message: string): Diagnostic {
  return { code, severity: "warning", message: `${CHECK_FILE}:${line}: ${message}`, paths: [CHECK_FILE] };
}

/** Why a check cannot run, in words for its author. */
export class CheckError extends Error {
  readonly code: "check_invalid" | "check_too_slow";

  constructor(code: CheckError["code"], message: string) {
    super(message);
    this.code = code;
  }
}
