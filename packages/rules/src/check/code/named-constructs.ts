import type { SyntaxNode } from "@firstread/syntax/internal";
import { CHOICES, type Way } from "./choices.js";
import { type Construct, commentStarting, importOf, nodesWhere, ofType } from "./construct.js";
import { child, isComment } from "./nodes.js";
import { anySnippet, constructOf } from "./snippet.js";

/** A construct that rules name in words, or whose code span needs more care than matching its tokens. */
interface NamedConstruct {
  /** The source of a pattern for its name. */
  phrase: string;
  span?: RegExp;
  make(span: string | undefined): Construct;
}

const JS = { families: ["javascript"] };
const PYTHON = { families: ["python"] };
const PRINTS = [
  "print()",
  "console.log",
  "fmt.Println",
  "fmt.Printf",
  "println!",
  "System.out.println",
  "puts",
];

const isAny = ({ type, text }: SyntaxNode): boolean => type === "predefined_type" && text === "any";
const logging = (): Construct =>
  nodesWhere(
    /log|LOG|tracing/i,
    (node) =>
      /call|invocation/.test(node.type) &&
      /^(?:(?:this|self|Rails)\.)?_?(?:s?log[xc]?|logger|logging|tracing)(?:\.|::)\w+/i.test(node.text),
  );
const plain = (phrase: string, construct: Construct, span?: RegExp): NamedConstruct => ({
  phrase,
  span,
  make: () => construct,
});

/** The first entry whose phrase or span fits is used. */
const NAMED: NamedConstruct[] = [
  {
    phrase: "(?:explicit )?any(?= types?\\b|$| in (?:typescript|ts)\\b)",
    span: /^(?:: ?|as )?any$/,
    make: (span) =>
      nodesWhere(
        /\bany\b/,
        (node) => isAny(node) && (!span?.startsWith("as") || node.parent?.type === "as_expression"),
        { ...JS, alternative: span?.startsWith("as") ? undefined : ofType(/:/, "type_annotation") },
      ),
  },
  plain(
    "var",
    ofType(/\bvar\b/, "variable_declaration", {
      ...JS,
      alternative: ofType(/let|const/, "lexical_declaration"),
    }),
    /^var$/,
  ),
  {
    phrase: "print(?= statements?| calls?| debugging|$)|(?<=debug )prints|console logs?|console logging",
    span: /^(?:print|puts|e?println!|dbg!|console\.(?:log|debug|\*)|fmt\.Print(?:ln|f)?|System\.(?:out|err)\.print(?:ln)?)(?:\(.*\))?$/,
    make: (span) => ({
      ...anySnippet(...(span ? [span.replace(/\(.+\)$/, "()")] : PRINTS)),
      alternative: logging(),
      sparesTests: true,
    }),
  },
  plain("logger|structured logging|logging (?:module|framework|library)|SLF4J", {
    ...logging(),
    rival: anySnippet(...PRINTS),
  }),
  {
    phrase: "unwraps?",
    span: /^\.?(?:unwrap|expect)\(\)$|^unwrap$/,
    make: (span) => ({
      ...anySnippet(span?.includes("expect") ? ".expect()" : ".unwrap()"),
      families: ["rust"],
      alternative: ofType(/\?/, "try_expression"),
      sparesTests: true,
    }),
  },
  plain(
    "panics?",
    {
      ...anySnippet("panic()", "panic!"),
      families: ["go", "rust"],
      alternative: nodesWhere(
        /err/i,
        ({ type, text }) => /^return_/.test(type) && /\b(?:err|errors\.|Errorf|Err\()/.test(text),
      ),
      sparesTests: true,
    },
    /^panic!?(?:\(\))?$/,
  ),
  plain("question mark operator", ofType(/\?/, "try_expression", { families: ["rust"] }), /^\?$/),
  plain(
    "classes(?= in | for |$)",
    ofType(/class/, "class_declaration abstract_class_declaration", JS),
    /^class$/,
  ),
  {
    phrase: "use client directives?",
    span: /^["']?use (?:client|server|strict)["']?;?$/,
    make: (span) =>
      nodesWhere(
        /["']use /,
        ({ type, text }) =>
          type === "expression_statement" &&
          text.slice(1).startsWith(/use \w+/.exec(span ?? "")?.[0] ?? "use client"),
        JS,
      ),
  },
  plain("enums?", ofType(/enum/, "enum_declaration", JS)),
  plain("non-null assertions?", ofType(/!/, "non_null_expression", JS), /^!$/),
  plain(
    "type (?:assertions?|cast(?:s|ing))",
    nodesWhere(/\bas\b/, ({ type, text }) => type === "as_expression" && !text.endsWith(" const"), JS),
    /^as$/,
  ),
  plain("type-only imports?", anySnippet("import type")),
  plain("optional chaining", ofType(/\?\./, "optional_chain"), /^\?\.$/),
  plain("nullish coalescing", anySnippet("??")),
  plain("destructuring", ofType(/[{[]/, "object_pattern array_pattern", JS)),
  plain(
    "nested ternar(?:y|ies)(?: expressions?)?",
    nodesWhere(/\?/, (node) => node.type === "ternary_expression" && node.parent?.type === node.type),
  ),
  plain("debugger", ofType(/debugger/, "debugger_statement", JS)),
  plain("breakpoints", anySnippet("breakpoint()", "pdb.set_trace", "binding.pry", "debugger")),
  plain("eval", anySnippet("eval()")),
  plain("goto", ofType(/goto/, "goto_statement")),
  plain("unsafe(?= code| blocks?| rust|$)", { ...anySnippet("unsafe"), families: ["rust"] }),
  plain("sleeps?", anySnippet("time.sleep", "time.Sleep", "Thread.sleep", "thread::sleep", "sleep()")),
  plain("data ?classes", { ...anySnippet("@dataclass", "@dataclasses.dataclass"), ...PYTHON }),
  plain(
    "(?:list )?comprehensions",
    ofType(/for/, "list_comprehension dictionary_comprehension set_comprehension"),
  ),
  plain("context managers?", ofType(/with/, "with_statement", PYTHON)),
  plain("try-with-resources", ofType(/try/, "try_with_resources_statement")),
  plain("smart pointers", anySnippet("unique_ptr", "shared_ptr", "make_unique", "make_shared")),
  plain(
    "(?:focused|skipped) tests",
    anySnippet("it.only", "test.only", "describe.only", "it.skip", "test.skip", "describe.skip"),
  ),
  plain(
    "mutable default (?:arguments?|values?|parameters?)",
    nodesWhere(
      /=/,
      (node) =>
        /default_parameter$/.test(node.type) &&
        /^(?:list|dictionary|set)$/.test(child(node, "value")?.type ?? ""),
      {
        ...PYTHON,
        alternative: nodesWhere(
          /None/,
          ({ type, text }) => /default_parameter$/.test(type) && text.endsWith("None"),
        ),
      },
    ),
  ),
  plain("todos?", commentStarting("TODO")),
  plain(
    "commented[- ]out code",
    nodesWhere(
      /\/\/|#/,
      (node) =>
        isComment(node) &&
        /^(?:\/\/|#) *(?:(?:const|let|var) \w+ = .*|(?:return |await |[\w.]+ :?= )?[\w.]+\(.*\);?)$/.test(
          node.text.trim(),
        ) &&
        !/^(?:\/\/|#) {2}/.test(node.text),
    ),
  ),
  plain(
    "(?<=^(?:add|write|use) (?:any )?)(?:code |inline )?comments",
    nodesWhere(
      /\/[/*]|#/,
      (node) => isComment(node) && /^(?:\/\/|#) \p{L}+ \p{L}/u.test(node.text) && node.line > 1,
    ),
  ),
  ...CHOICES.flatMap(({ ways: [first, second], families, isExclusive }) => {
    const named = ([phrase, own, span]: Way, [, other]: Way, excludesRival = false): NamedConstruct =>
      plain(
        phrase,
        { ...own, families, alternative: other, rival: { ...other, families }, excludesRival },
        span,
      );
    return [named(first, second, isExclusive), named(second, first)];
  }),
];

/** The source of a pattern for every name in words. */
export function phrases(): string {
  return NAMED.map(({ phrase }) => phrase).join("|");
}

/** The construct that a rule names, in words or in a code span. */
export function constructNamed(
  { text, isQuoted }: { text: string; isQuoted: boolean },
  isWanted = false,
): Construct | undefined {
  if (isWanted && text === "any") return constructOf(text, true);
  const named = NAMED.find(({ phrase, span }) =>
    // The words around the phrase were matched when it was found.
    isQuoted
      ? span?.test(text)
      : new RegExp(`^(?:${phrase.replace(/\(\?<?=(?:[^()]|\([^()]*\))*\)/g, "")})$`, "i").test(text),
  );
  if (named) return named.make(isQuoted ? text : undefined);
  if (isQuoted) return constructOf(text, isWanted);
  return isWanted || /^[A-Z]/.test(text) ? importOf(text.toLowerCase(), isWanted) : undefined;
}
