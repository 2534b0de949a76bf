import { isBuiltin } from "node:module";
import type { SyntaxNode } from "@firstread/syntax/internal";
import { anyOf, type Construct, importsWhere, nodesWhere, ofType } from "./construct.js";
import { ancestor, child, isComment, isFunction } from "./nodes.js";
import { anySnippet } from "./snippet.js";

/** One way to do a thing: the source of a pattern for its name, and how it looks in code. */
export type Way = [phrase: string, construct: Construct, span?: RegExp];

/** Two ways to do one thing. A ban on either is kept by the other, and a demand for either is put in doubt by it. */
interface Choice {
  ways: [Way, Way];
  families?: string[];
  /** The second can always be written as the first, so a demand for the first bans it. */
  isExclusive?: boolean;
}

const JS = ["javascript"];
const PYTHON = ["python"];
const NUMPY_SECTION = /\n *(?:Parameters|Returns)\n *---/;
const GOOGLE_SECTION = /\n *(?:Args|Returns):\n/;

const matching = (hint: RegExp, types: RegExp, text: RegExp): Construct =>
  nodesWhere(hint, (node) => types.test(node.type) && text.test(node.text));
const isDefaultExport = ({ children }: SyntaxNode): boolean =>
  children.some(({ type }) => type === "default");
const exportsWhere = (isDefault: boolean): Construct =>
  nodesWhere(/export/, (node) => node.type === "export_statement" && isDefaultExport(node) === isDefault);
const isRelative = ({ text }: SyntaxNode): boolean => /^from\s+\.|["']\.\.?\//.test(text);
const isLocal = (node: SyntaxNode): boolean => ancestor(node, isFunction) !== undefined;
const isWildcard = ({ text }: SyntaxNode): boolean => /\*(?! ?\/)/.test(text);
const isBuiltIn = ({ text }: SyntaxNode): boolean => isBuiltin(/["']([^"':]+)["']/.exec(text)?.[1] ?? "");

function handlers(isEmpty: boolean): Construct {
  return nodesWhere(/catch|except/, (node) => {
    if (!/^(?:catch_(?:clause|block)|except_clause)$/.test(node.type)) return false;
    const body = node.children.at(-1)?.text.replace(/[\s{}]/g, "") ?? "";
    // A handler that only logs or explains is neither.
    return isEmpty
      ? /^(?:pass)?$/.test(body) && !node.children.some(isComment)
      : /throw|raise|\(.*\b(?:e|ex|exc|err|error)\b|\((?:e|err|error)\)/.test(
          node.children.at(-1)?.text ?? "",
        );
  });
}

function branches(hasBraces: boolean): Construct {
  return nodesWhere(/if|for|while/, (node) => {
    const body =
      /^(?:if|for|for_in|while)_statement$/.test(node.type) &&
      (child(node, "consequence") ?? child(node, "body"));
    return Boolean(body) && (body as SyntaxNode).text.startsWith("{") === hasBraces;
  });
}

function contextAt(isFirst: boolean): Construct {
  return nodesWhere(/Context/, (node) => {
    const parameters = (isFunction(node) && child(node, "parameters")?.children) || [];
    const at = parameters
      .filter(({ type, text }) => type === "parameter_declaration" && !text.includes("testing."))
      .findIndex(({ text }) => text.endsWith("context.Context"));
    return at >= 0 && (at === 0) === isFirst;
  });
}

/** A blank in the last place of a call's results is an error, unless the call's name suggests a found flag. */
const droppedErrors: Construct = {
  hint: /\b_ :?=/,
  find: (nodes) =>
    nodes
      .filter(
        ({ type, text }) =>
          /^(?:assignment_statement|short_var_declaration)$/.test(type) &&
          /^(?:[\w, ]*, )?_ :?= [\w.]+\(/.test(text),
      )
      .map((node) => ({
        node,
        isSure: /^_ =|(?:marshal|Atoi|Parse\w*|Open|Read\w*|Write\w*|Create|Exec|Query)\(/i.test(node.text),
      })),
};

/** The choices that rules make most often. */
export const CHOICES: Choice[] = [
  {
    ways: [
      ["named exports?", exportsWhere(false)],
      ["default exports?", exportsWhere(true), /^export default$/],
    ],
    families: JS,
    isExclusive: true,
  },
  {
    ways: [
      [
        "ES ?modules?(?: syntax)?|ESM(?: syntax| imports)?",
        ofType(/import|export/, "import_statement export_statement"),
      ],
      [
        "CommonJS|CJS",
        { ...anySnippet("require()", "module.exports"), spares: /\.c[jt]s$/ },
        /^require(?:\(\))?$/,
      ],
    ],
    families: JS,
    isExclusive: true,
  },
  {
    ways: [
      ["strict equality|triple equals", anySnippet("===", "!=="), /^===$/],
      ["loose equality", anySnippet("==", "!=")],
    ],
    families: [...JS, "php"],
    isExclusive: true,
  },
  {
    ways: [
      ["node: (?:prefix|protocol)", importsWhere(({ text }) => /["']node:/.test(text)), /^node:$/],
      ["unprefixed built-ins", importsWhere(isBuiltIn)],
    ],
    families: JS,
    isExclusive: true,
  },
  {
    ways: [
      [
        "function(?:al)? components?",
        nodesWhere(
          /function|=>/,
          (node) =>
            isFunction(node) &&
            /^[A-Z]/.test((child(node, "name") ?? child(node.parent, "name"))?.text ?? "") &&
            /<\w.*>/s.test(node.text),
        ),
      ],
      [
        "class(?:-based)? components?",
        matching(/Component/, /^class_heritage$/, /^extends (?:React\.)?(?:Pure)?Component\b/),
      ],
    ],
    families: JS,
  },
  {
    ways: [
      ["arrow functions?", ofType(/=>/, "arrow_function")],
      ["function (?:declarations?|keyword)", ofType(/function/, "function_declaration")],
    ],
    families: JS,
  },
  {
    ways: [
      ["interfaces(?= over| instead| rather| for object|$)", ofType(/interface/, "interface_declaration")],
      ["type aliases", ofType(/type/, "type_alias_declaration")],
    ],
    families: JS,
  },
  {
    ways: [
      ["async ?/ ?await", ofType(/await/, "await_expression await")],
      ["promise chain(?:s|ing)|then chains", anySnippet(".then()")],
    ],
  },
  {
    ways: [
      [
        "f-strings?|template (?:literals?|strings?)|string interpolation",
        nodesWhere(/f["']|[$#]\{/, ({ type }) => /^(?:interpolation|template_substitution)$/.test(type)),
      ],
      [
        "string concatenation|%[- ]formatting|percent formatting",
        matching(
          /[+%]|format/,
          /^(?:binary_\w+|call)$/,
          /^["'].*["'](?: [+%] |\.format\()[^"']|^\w+ \+ ["']/,
        ),
      ],
    ],
  },
  {
    ways: [
      ["absolute imports?", importsWhere((node) => !isRelative(node))],
      ["relative imports?", importsWhere(isRelative)],
    ],
    isExclusive: true,
  },
  {
    ways: [
      [
        "(?:(?:put|place|keep) (?:all )?)?imports (?:\\w+ ){0,2}at (?:the )?(?:top|module level)(?: of (?:the|a|each) (?:file|module))?(?: in the [\\w ]*import section)?|(?:top|module)-level imports",
        importsWhere((node) => !isLocal(node)),
      ],
      [
        "(?:inline|local|function-level) imports?|imports? (?:inside|within|in) (?:a )?(?:functions?|methods?)(?: or nested scopes)?",
        importsWhere(isLocal),
      ],
    ],
    isExclusive: true,
  },
  {
    ways: [
      ["(?:explicit|named|specific) imports?", importsWhere((node) => !isWildcard(node))],
      [
        "(?:wildcard|star|glob|namespace) imports?",
        importsWhere(isWildcard, { sparesTests: true }),
        /^(?:from \S+ )?import \*$/,
      ],
    ],
  },
  {
    ways: [
      [
        "specific exceptions?(?: types?)?",
        matching(/except/, /^except_clause$/, /^except (?!(?:Base)?Exception\b)/),
      ],
      [
        "bare excepts?(?: clauses?| blocks?)?",
        matching(/except/, /^except_clause$/, /^except\s*:/),
        /^except:?$/,
      ],
    ],
    families: PYTHON,
    isExclusive: true,
  },
  {
    ways: [
      [
        "(?:handle|check) (?:all |every )?(?:returned )?(?:errors?|exceptions?)",
        anyOf(handlers(false), matching(/err/, /^if_statement$/, /^[^{]*\berr != nil/)),
      ],
      [
        "(?:silently )?(?:swallow|ignore|discard) (?:errors?|exceptions?)(?: silently)?(?: with (?:an )?empty catch(?: blocks?)?)?|empty (?:catch|except)(?: blocks?| clauses?)?",
        anyOf(handlers(true), droppedErrors),
      ],
    ],
    isExclusive: true,
  },
  {
    ways: [
      [
        "wrap (?:all )?errors",
        matching(
          /%w|[wW]rap|context/,
          /call/,
          /^(?:fmt\.Errorf\(.*%w|errors\.Wrapf?\()|\.(?:with_)?context\([^)]*\)$/s,
        ),
      ],
      [
        "unwrapped errors",
        matching(/err/, /^return_statement$/, /^return (?:.*, )?(?:err|fmt\.Errorf\([^%]*%[vs].*err\))$/),
      ],
    ],
  },
  {
    ways: [
      ["context (?:as )?(?:the )?first(?: param\\w*| arg\\w*)?", contextAt(true)],
      ["context last", contextAt(false)],
    ],
    families: ["go"],
    isExclusive: true,
  },
  {
    ways: [
      ["(?:curly )?braces", branches(true)],
      ["braceless \\w+|(?:1|one|single)[- ]line ifs?", branches(false)],
    ],
    families: [...JS, "java", "c", "csharp", "php"],
    isExclusive: true,
  },
  {
    ways: [
      [
        "early returns?|guard clauses?|return early",
        nodesWhere(
          /if|unless/,
          (node) =>
            /^(?:if_\w+|unless_modifier)$/.test(node.type) &&
            !child(node, "alternative") &&
            /^(?:[^\n]*\b|[^\n]*\n\s*)(?:return|raise|throw|continue)\b/.test(node.text),
        ),
      ],
      [
        "(?:deeply )?nested (?:conditionals?|conditions|ifs?)",
        nodesWhere(/if/, (node) => node.type === "if_statement" && node.parent?.field === "consequence"),
      ],
    ],
  },
  {
    ways: [
      [
        "table[- ]driven(?: tests?)?|parametri[sz]ed tests?|parameteri[sz]ed tests?",
        anyOf(
          matching(
            /struct|range/,
            /^(?:composite_literal|for_statement)$/,
            /^(?:\[\]|map\[string\])struct|\bt\.Run\(/,
          ),
          anySnippet(".parametrize()", ".each()", "@ParameterizedTest"),
        ),
      ],
      ["copied tests", nodesWhere(/$^/, () => false)],
    ],
  },
  {
    ways: [
      [
        "numpy(?:doc)?[- ](?:style|format)(?! docstrings)|numpydoc",
        matching(/"""/, /^string$/, NUMPY_SECTION),
      ],
      ["google[- ](?:style|format)(?! docstrings| guide)", matching(/"""/, /^string$/, GOOGLE_SECTION)],
    ],
    families: PYTHON,
  },
  {
    ways: [
      ["pathlib", anySnippet("pathlib", "pathlib.Path", "Path()"), /^pathlib(?:\.Path)?$/],
      ["os\\.path", anySnippet("os.path")],
    ],
    families: PYTHON,
  },
  {
    ways: [
      [
        "CSS classes|tailwind(?: css)?(?: utility)?(?: classes)?",
        matching(/class/, /^jsx_attribute$/, /^class(?:Name)?=/),
      ],
      [
        "inline styles?",
        // A value that is computed, as the width of a bar, has no class.
        {
          ...matching(/style/, /^jsx_attribute$/, /^style=\{\{/),
          inMarkup: /<[a-z][^<>]{0,400}\sstyle="[^"{<$]+"/g,
        },
      ],
    ],
    families: JS,
  },
];
