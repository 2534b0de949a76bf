import { posix } from "node:path";
import type { SyntaxNode } from "@firstread/syntax/internal";
import { withWildcards } from "../../mentions.js";
import { type ChangedFile, isNamedAsTest } from "../changed-file.js";
import { type Checker, type Finding, found, isInStyledLanguage, UNRELATED } from "../checker.js";
import { child, isFunction } from "../code/nodes.js";
import type { Clause } from "../reading/clauses.js";
import { limitsOf } from "../reading/limits.js";
import { spansIn, spelledOut } from "../reading/spans.js";
import type { Evidence } from "../work.js";

/** A way to write names. A name of one lower-case word fits several, and so shows nothing. */
interface Case {
  name: RegExp;
  fits: RegExp;
  /** Languages that shun it. A rule that names no language was hardly written for these. */
  foreignTo?: string[];
}

const CASES: Case[] = [
  { name: /\b(?:(?:upper|screaming)[_ -](?:snake[_ -]?)?case|all[_ ]caps)\b/i, fits: /^[A-Z][A-Z\d_]+$/ },
  {
    name: /\b(?:pascal[ -]?case|upper[ -]?camel[ -]?case|cap ?words)\b/i,
    fits: /^[A-Z](?=.*[a-z])[A-Za-z\d]*$/,
  },
  {
    name: /\b(?:lower[ -]?)?(?:camel[ -]?[cC]ase)\b/,
    fits: /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/,
    foreignTo: ["python", "ruby", "rust"],
  },
  {
    name: /\bsnake[_ -]?case\b/i,
    fits: /^[a-z][a-z\d]*(?:_[a-z\d]+)+$/,
    foreignTo: ["javascript", "go", "java", "kotlin", "csharp"],
  },
  { name: /\b(?:kebab|dash)[_ -]?case\b/i, fits: /^[a-z][a-z\d]*(?:-[a-z\d]+)+$/ },
];

const isVariable = ({ type }: SyntaxNode): boolean =>
  /^(?:variable_declarator|assignment|let_declaration|var_spec)$/.test(type);

/** The words for each kind of name, and the nodes that define one. */
const KINDS: [RegExp, (node: SyntaxNode) => boolean][] = [
  [/\bfunctions?\b/gi, (node) => isFunction(node) && !/method/.test(node.type)],
  [
    /\bmethods?\b/gi,
    (node) => isFunction(node) && (/method/.test(node.type) || node.parent?.type === "block"),
  ],
  [/\bclass(?:es)?\b/gi, ({ type }) => /^class(?:_definition|_declaration)?$/.test(type)],
  [
    /\b(?:types?|interfaces?|structs?|enums?)\b/gi,
    ({ type }) =>
      /^(?:type_spec|(?:struct|enum|trait)_item|(?:interface|type_alias|enum)_declaration)$/.test(type),
  ],
  [/\bvariables?\b/gi, isVariable],
  [/\bconstants?\b/gi, isVariable],
];
const FILES = /\bfile ?names?\b|\bfiles?\b/gi;
const FILLER =
  /\b(?:use|uses|name|names|named|naming|for|in|with|all|new|are|is|be|must|should|follow|write|have|convention|existing)\b/gi;
const FORBIDS = /\b(?:never|not?)\b/i;
const TEST_PATTERN = /^\*[\w.*-]+$|^[\w.-]+\*[\w.-]*\.\w+$/;

interface Name extends Omit<Evidence, "note"> {
  text: string;
  /** A framework, a base class or another convention may have chosen it. */
  mayBeImposed: boolean;
}

async function newNames(file: ChangedFile, defines: (node: SyntaxNode) => boolean): Promise<Name[]> {
  if (file.addedCode.length === 0) return [];
  const added = new Set(file.added.map(({ line }) => line));
  return ((await file.nodes("after")) ?? []).flatMap((node) => {
    const name =
      added.has(node.line) &&
      defines(node) &&
      (child(node, "name") ?? child(node, "left") ?? child(node, "pattern"));
    if (!name || !/^\w+$/.test(name.text) || new RegExp(`\\b${name.text}\\b`).test(file.before)) return [];
    const isMethod =
      /method/.test(node.type) || (isFunction(node) && node.parent?.parent?.type === "class_definition");
    const text = name.text.replace(/^_+|_+$/g, "");
    // Components, constants and Go's exports start with a capital whatever the rule for their kind.
    return {
      path: file.path,
      line: node.line,
      text,
      mayBeImposed: isMethod || /^(?:[A-Z]|__)/.test(name.text),
    };
  });
}

function judge(names: Name[], wanted: Case, isSure: boolean): Finding {
  const cite = (list: Name[], note: string): Evidence[] =>
    list.map(({ path, line }) => ({ path, line, note }));
  const others = names.filter(
    ({ text }) => !wanted.fits.test(text) && CASES.some(({ fits }) => fits.test(text)),
  );
  const sure = others.filter(({ mayBeImposed }) => isSure && !mayBeImposed);
  if (sure.length > 0) return found("ignored", cite(sure, "the new name is in another case"));
  if (others.length > 0)
    return found("doubtful", cite(others, "the new name is in another case, but may be exempt"));
  const fitting = names.filter(({ text }) => wanted.fits.test(text));
  return fitting.length > 0 ? found("followed", cite(fitting, "the new name is in that case")) : UNRELATED;
}

/** "Use snake_case for functions" and "file names are kebab-case". Only new names are held to it. */
export const checkNameCase: Checker = (clause) => {
  const label = clause.context.at(-1) ?? "";
  // "CamelCase" with a capital shows the case that it means.
  const said = spelledOut(clause).replace(/\bCamelCase/, "PascalCase");
  const wanted = CASES.find(({ name }) => name.test(said));
  const words = wanted ? said.replace(wanted.name, "").replace(/\([^)]*\)/g, "") : "";
  if (!wanted || FORBIDS.test(said) || CASES.some(({ name }) => name.test(words))) return undefined;
  // In "Classes: PascalCase" the label names the kind.
  const text = /\p{L}/u.test(words.replace(FILLER, "")) ? words : label;
  const kinds = KINDS.filter(([pattern]) => text.search(pattern) >= 0);
  const isForFiles = text.search(FILES) >= 0;
  if (kinds.length === 0 && !isForFiles) return undefined;
  const rest = kinds.reduce((left, [pattern]) => left.replace(pattern, ""), text.replace(FILES, ""));
  const limits = limitsOf(clause, rest.replace(FILLER, ""));
  // "Component files" or "CSS classes" are names that the syntax does not tell from others.
  if (limits.hasUnread) return undefined;
  const isForConstants = /constant/i.test(text);
  return {
    limits,
    async run(view) {
      const names: Name[] = [];
      for (const file of view.files.filter(
        ({ role, family }) => family && role === (limits.role ?? "source"),
      )) {
        if (limits.languages.length === 0 && wanted.foreignTo?.includes(file.family ?? "")) continue;
        if (!isInStyledLanguage(file, limits, view)) continue;
        const [stem = ""] = posix.basename(file.path).split(".");
        if (isForFiles && file.status === "added")
          names.push({
            path: file.path,
            line: 1,
            text: stem,
            mayBeImposed: /^[A-Z]/.test(stem) || (file.family !== "javascript" && stem.includes("_")),
          });
        if (kinds.length > 0)
          for (const name of await newNames(file, (node) => kinds.some(([, defines]) => defines(node))))
            names.push(name);
      }
      // The syntax does not say which variables are meant as constants.
      return judge(names, wanted, !isForConstants);
    },
  };
};

function testPatterns(clause: Clause): string[] {
  const isAboutNames =
    /\b(?:nam(?:e|es|ed|ing)|suffix|prefix|end (?:in|with)|match|pattern|extension)\b|^use ‹\d+› for test files|^test files? ‹/i;
  const said = `${clause.context.at(-1)} ${clause.text}`;
  return isAboutNames.test(said) && !FORBIDS.test(clause.text)
    ? spansIn(clause.text, clause)
        .map((span) => withWildcards(span).replace(/^(?=[._][\w.]+\.\w+$)/, "*"))
        .filter((span) => TEST_PATTERN.test(span) && /test|spec/i.test(span))
    : [];
}

/** "Name test files `*_test.py`". */
export const checkTestNames: Checker = (clause) => {
  const patterns = testPatterns(clause);
  if (patterns.length === 0) return undefined;
  const words =
    /‹\d+›|\([^)]*\)|\b(?:tests?|specs?|files?|suffix|prefix|end|match|pattern|convention|extension)\b/gi;
  return {
    limits: limitsOf(clause, clause.text.replace(words, "").replace(FILLER, "")),
    async run({ files, pathTest }) {
      const fits = await pathTest(patterns);

      const fresh = files.filter(
        ({ path, status, role }) =>
          status === "added" &&
          role === "test" &&
          isNamedAsTest(path) &&
          patterns.some((pattern) => [".*", posix.extname(path)].includes(posix.extname(pattern))),
      );
      const cite = (list: ChangedFile[], note: string): Evidence[] =>
        list.map(({ path }) => ({ path, line: 1, note }));
      const others = fresh.filter(({ path }) => !fits(path));
      if (others.length > 0) return found("ignored", cite(others, "the new test is named another way"));
      return fresh.length > 0 ? found("followed", cite(fresh, "the new test is named that way")) : UNRELATED;
    },
  };
};
