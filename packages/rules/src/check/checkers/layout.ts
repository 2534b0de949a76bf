import { isBuiltin } from "node:module";
import type { SyntaxNode } from "@firstread/syntax/internal";
import { type ChangedFile, isNamedAsTest } from "../changed-file.js";
import { type Checker, type Finding, found, isInStyledLanguage, UNRELATED } from "../checker.js";
import { modulesOf } from "../code/construct.js";
import { ancestor, isComment, isFunction, isImport, siblingsBefore } from "../code/nodes.js";
import { isPythonBuiltin } from "../code/python-modules.js";
import { limitsOf } from "../reading/limits.js";
import type { Evidence } from "../work.js";

/** One convention for how code is laid out. */
interface Convention {
  /** Matches the words that ask for it, anywhere in a clause. */
  asks: RegExp;
  /** The languages in which it is a choice; all by default. */
  families?: string[];
  /** Whether a node that starts on a new line keeps it; undefined for one that it does not concern. */
  keeps(node: SyntaxNode, asked: string[], line: string): boolean | undefined;
}

const MAX_CITED = 5;
const FILLER =
  /\b(?:use|prefer|have|write|end|with|for|all|strings?|literals?|statements?|comments|functions?|methods?|per|level)\b/gi;
const STATEMENT =
  /^(?:expression_statement|lexical_declaration|return_statement|import_statement|throw_statement)$/;

function keepsQuotes(node: SyntaxNode, [, kind = ""]: string[]): boolean | undefined {
  const { type, text } = node;
  const [, quote, inner = ""] = /^[a-z]?(["'])(.*)\1$/i.exec(text) ?? [];
  // A string that holds quotes may use the other kind, and JSX has a custom of its own.
  if (
    type !== "string" ||
    !quote ||
    /["']/.test(inner) ||
    ancestor(node, (above) => /^(?:jsx_attribute|interpolation)$/.test(above.type))
  )
    return undefined;
  return quote === (/single/i.test(kind) ? "'" : '"');
}

function keepsIndent(node: SyntaxNode, [said = ""]: string[], line: string): boolean | undefined {
  const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
  // Only a statement's indent is sure not to be alignment, or part of a string.
  if (!indent || !/_(?:statement|declaration)$/.test(node.type) || !node.text.startsWith(line.trim()))
    return undefined;
  if (/^[^,]*?\btabs?\b/i.test(said) && !/spaces?\b.*\btabs?/i.test(said)) return indent.startsWith("\t");
  const width = Number(/\d/.exec(said)?.[0] ?? 1);
  if (indent.includes("\t") || indent.length % width !== 0) return false;
  // Four spaces may be two levels of two, or one level of the wrong width.
  return width === 1 || indent.length === width ? true : undefined;
}

function keepsSentence(node: SyntaxNode, [said = ""]: string[]): boolean | undefined {
  const words = /^(?:\/\/+|#+) (\p{L}.*)/u.exec(node.text.trim())?.[1];
  const isDirective = /^(?:[\w-]+:|noqa|nolint|eslint|prettier|biome)/.test(words ?? "");
  if (!isComment(node) || !words || isDirective || /[;{}=]|\w[(_]|^[a-z]+[A-Z]/.test(words)) return undefined;
  const siblings = node.parent?.children ?? [];
  const continues = (other: SyntaxNode | undefined): boolean =>
    other !== undefined && isComment(other) && Math.abs(other.line - node.line) === 1;
  const next = siblings[siblings.indexOf(node) + 1];
  // Go's doc comments start with the name of what they describe.
  const startsWell =
    continues(siblingsBefore(node)[0]) ||
    !/^\p{Ll}/u.test(words) ||
    siblings.some(({ text }) => text.includes(`${words.split(" ")[0]}(`));
  const endsWell = continues(next) || /[.!?:]$|:\/\/\S+$/.test(words);
  return (startsWell || !/capital|upper/i.test(said)) && (endsWell || !/stop|period/i.test(said));
}

/** 0 for the standard library, 1 for a package and 2 for a relative import. */
function importGroup(node: SyntaxNode): number {
  const [name = ""] = modulesOf(node);
  if (name.startsWith(".")) return 2;
  if (node.type === "import_spec") return Number(/^[^/]*\./.test(name));
  return /["']/.test(node.text) ? Number(!isBuiltin(name)) : Number(!isPythonBuiltin(name));
}

function keepsImportOrder(node: SyntaxNode): boolean | undefined {
  const above =
    isImport(node) && !ancestor(node, isFunction) ? siblingsBefore(node).find(isImport) : undefined;
  if (!above || /^import type\b/.test(node.text)) return undefined;
  const [first, second] = [importGroup(above), importGroup(node)];
  return first === second ? undefined : first < second;
}

const CONVENTIONS: Convention[] = [
  {
    asks: /\b(single|double)[ -]quot(?:es|ed)(?:,? \(?(?:not|over|instead of|rather than) (?:single|double)(?: quotes)?\)?)?/i,
    families: ["javascript", "python", "ruby"],
    keeps: keepsQuotes,
  },
  {
    asks: /(?:^(omit|never \w+) (?:trailing )?|\b)semicolons?/i,
    families: ["javascript"],
    keeps: ({ type, text, parent }, [, forbids]) =>
      STATEMENT.test(type) && !/^for/.test(parent?.type ?? "") && !/^[([`]|\n;$/.test(text)
        ? text.endsWith(";") === !forbids
        : undefined,
  },
  {
    asks: /(?:^(?:use |indent (?:\w+ )??(?:with |using |by )?|)(?:tabs|(?:\d[ -])?spaces)(?! for align)(?: (?:for )?indent\w*)?|\b\d[ -]spaces? (?:for )?indent\w*)(?:,? \(?(?:not|no|never|instead of|over) (?:tabs|spaces)\)?)?/i,
    // Go's formatter leaves no choice.
    families: ["javascript", "python", "java", "c", "csharp", "php", "rust", "kotlin"],
    keeps: keepsIndent,
  },
  {
    asks: /^(?=.*\bimports?\b)(?=.*\b(?:group|order|sort|organi[sz]e)\w*).*?\b(?:standard lib|std ?lib|built-?ins?|external|third[- ]party|PEP ?8).*/i,
    families: ["javascript", "python", "go"],
    keeps: keepsImportOrder,
  },
  {
    asks: /(?=.*\bcomments)(?:(?:and )?(?:(?:start|begin)(?: comments)? with an? (?:capital|upper-?case) letter|end(?: comments)? with a (?:full stop|period)) ?)+/i,
    keeps: keepsSentence,
  },
  {
    asks: /(?=.*\b(?:functions?|methods?)\b)^.*?(?:under|below|at most|shorter than|fewer than|less than|never (?:exceed|be longer than)|max(?:imum)?|<) ?(\d+) lines\)?/i,
    keeps(node, [, most]) {
      if (!isFunction(node) || node.type === "arrow_function") return undefined;
      const lines = node.text.split("\n");
      // Between the two counts, it depends on whether blank lines and comments count.
      const code = lines.filter((line) => !/^\s*(?:$|\/\/|\/?\*|#)/.test(line));
      return code.length > Number(most) ? false : lines.length < Number(most) || undefined;
    },
  },
];

async function judgeFile(
  file: ChangedFile,
  { keeps }: Convention,
  asked: string[],
  isSureToApply: boolean,
): Promise<Finding> {
  const lines = file.after.split("\n");
  const added = new Set(file.added.map(({ line }) => line));
  const [good, bad]: [SyntaxNode[], SyntaxNode[]] = [[], []];
  let oldBalance = 0;
  for (const node of (await file.nodes("after")) ?? []) {
    const isKept = keeps(node, asked, lines[node.line - 1] ?? "");
    if (isKept === undefined) continue;
    if (added.has(node.line)) (isKept ? good : bad).push(node);
    else oldBalance += isKept ? 1 : -1;
  }
  const cite = (nodes: SyntaxNode[], note: string): Evidence[] =>
    nodes.slice(0, MAX_CITED).map(({ line }) => ({ path: file.path, line, note }));
  // An edit to a line, or to the head of a function, inherits the rest.
  const isInherited = (node: SyntaxNode): boolean =>
    file.removed.length > 0 && (isFunction(node) || file.before.includes(node.text));
  // A file that mostly goes the other way has a convention of its own.
  const sure =
    oldBalance < 0 || (oldBalance === 0 && !isSureToApply) ? [] : bad.filter((node) => !isInherited(node));
  if (sure.length > 0) return found("ignored", cite(sure, "the new code departs from it"));
  if (bad.length > 0)
    return found("doubtful", cite(bad, "departs from it, but the file may have a style of its own"));
  return good.length > 0 ? found("followed", cite(good, "the new code keeps to it")) : UNRELATED;
}

/** Quotes, semicolons, indents, the form of comments and the length of functions, on new lines. */
export const checkLayout: Checker = (clause) => {
  const convention = CONVENTIONS.find(({ asks }) => asks.test(clause.text));
  const asked = convention?.asks.exec(clause.text);
  if (
    !convention ||
    !asked ||
    clause.mood === "statement" ||
    (clause.mood === "ban" && !asked[0].startsWith("never")) ||
    clause.context.some((each) => /commit|markdown|ya?ml|json|sql|shell|doc/i.test(each))
  )
    return undefined;
  const limits = limitsOf(clause, clause.text.replace(convention.asks, "").replace(FILLER, ""));
  if (limits.hasUnread && asked.index > "prefer ".length) return undefined;
  return {
    limits,
    async run(view) {
      const ours = view.files.filter(
        ({ path, role, family = "", added }) =>
          // Sample programs among the tests are odd on purpose.
          (role === "source" || (role === "test" && isNamedAsTest(path))) &&
          (convention.families?.includes(family) ?? family !== "") &&
          added.length > 0,
      );
      // Where nothing shows the language, such a rule is most likely for JavaScript, which has no one custom.
      const isSureToApply = (file: ChangedFile): boolean =>
        isInStyledLanguage(file, limits, view) &&
        (file.family === "javascript" ||
          !convention.families ||
          limits.languages.length > 0 ||
          view.mainLanguage() !== undefined);
      const findings = await Promise.all(
        ours.map((file) => judgeFile(file, convention, asked, isSureToApply(file))),
      );
      const worst = ["ignored", "doubtful", "followed"].map((each) =>
        findings.find(({ verdict }) => verdict === each),
      );
      return worst.find(Boolean) ?? UNRELATED;
    },
  };
};
