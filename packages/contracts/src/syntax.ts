import type { LineRange } from "./files.js";
import type { Key } from "./keys.js";

/** `class` also covers structs, interfaces, traits and enums; `type` covers aliases; `module` namespaces. */
export type SymbolKind = "function" | "method" | "class" | "type" | "constant" | "module";

/** A definition. Its range includes its decorators and attributes. */
export interface CodeSymbol extends LineRange {
  /** The bare name, such as `clean`. */
  name: string;
  kind: SymbolKind;
  /** The enclosing definitions, receiver or implemented type, joined by dots. */
  container?: string;
  /** Whether the language lets other modules use it. */
  exported: boolean;
  /** The first line of the doc comment above it, if there is one. */
  docLine?: number;
}

/** One name that an import binds. */
export interface ImportedName {
  /** The name in the imported module; `default` for a default import, `*` for all of them. */
  name: string;
  /** The local name, where it differs. */
  alias?: string;
}

/** An import, include or module declaration. */
export interface Import {
  /** The module as written: `./a.js`, `..pkg.mod`, `crate::a`, `com.x`, `App\Models`, `a/b.h`. */
  specifier: string;
  /** Empty when the module itself is imported. */
  names: ImportedName[];
  /** The local name of the module itself, where the import gives it one. */
  alias?: string;
  /**
   * `reexport`: `export ... from`, `pub use`. `module`: Rust's `mod a;`.
   * `relative`: found from this file's folder first, as `#include "a.h"` and `require_relative` are.
   */
  kind: "import" | "reexport" | "module" | "relative";
  line: number;
}

/** A use of a name that may be defined elsewhere. */
export interface Reference {
  name: string;
  /** `call` includes construction, decorators and JSX; `type` is any other use of a type or constant. */
  kind: "call" | "type" | "inherit";
  /** The plain dotted name before it, as `self` in `self.clean()` or `os.path` in `os.path.join()`; `?` for any other expression. */
  qualifier?: string;
  line: number;
}

/** One test that a runner can select. */
export interface TestCase extends LineRange {
  name: string;
  /** The enclosing classes, modules or `describe` titles, outermost first. */
  suites: string[];
}

/** What one file's text says. Every list is in source order, outer definitions before inner ones. */
export interface FileFacts {
  /** The declared package or namespace, as written. */
  namespace?: string;
  symbols: CodeSymbol[];
  imports: Import[];
  references: Reference[];
  testCases: TestCase[];
  /** Routes, templates, translations and the like that it declares or names. Absent when there are none. */
  keys?: Key[];
  hasSyntaxErrors: boolean;
}
