import { familyOf } from "../../mentions.js";
import type { Rule } from "../../rule.js";
import { isShell } from "../../rule-text.js";
import { type Check, found, UNRELATED } from "../checker.js";
import { type Construct, importOf } from "../code/construct.js";
import { cite, type Occurrence, occurrences } from "../code/occurrences.js";
import { constructOf, isDistinctive } from "../code/snippet.js";
import type { Clause } from "../reading/clauses.js";
import { examplesOf } from "../reading/examples.js";
import { limitsOf, underAnyHeading } from "../reading/limits.js";

/** What most code calls, and so no example is about. */
const EVERYDAY =
  /^(?:if|for|while|switch|catch|return|func|function|def|fn|async|import|super|len|str|int|range|list|dict|make|append|describe|it|test|expect|assert|Ok|Err|Some|String|Error|foo|bar|baz|do_?[sS]omething|main)$/;
const INVITES =
  /\b(?:looks? like(?: this)?|like (?:this|so)|as follows|(?:this|following) (?:pattern|shape|structure|template|form))\W*$/i;
const LOCAL = /^(?:.{1,2}|this|self|result|data|value|item|obj|user)$/;
/** Words that can spoil an example, though they never make one good. */
const KEYWORDS = /\b(?:var|any|global|goto|unsafe)\b|[=!]=(?!=)(?<![=!]==)/g;
const MAX_MARKS = 40;
const EXTENSIONS: Record<string, string> = {
  typescript: "ts",
  javascript: "js",
  python: "py",
  ruby: "rb",
  rust: "rs",
  golang: "go",
  kotlin: "kt",
  csharp: "cs",
};

/** The calls, decorators and macros of an example, as code spans. What it defines itself is left out. */
function marksOf(example: string): string[] {
  const code = example.replace(/(["'`])(?:\\.|(?!\1|\\).)*\\?\1|(?:\/\/|#(?!\[)).*/g, " ");
  const own = new Set(
    [...code.matchAll(/\b(?:function|def|fn|func(?: \([^)]*\))?|class) (\w+)/g)].map(([, name]) => name),
  );
  const marks = [...code.matchAll(/(@[\w.]+)|\b(?:(\w+)(\.|::|->)|\d*)([A-Za-z_]\w*!?)\(/g)].flatMap(
    ([, decorator, receiver, joint, name = ""]) => {
      if (decorator) return decorator;
      if (own.has(name) || (!receiver && EVERYDAY.test(name))) return [];
      if (receiver && !LOCAL.test(receiver)) return `${receiver}${joint}${name}()`;
      return !receiver || isDistinctive(name) ? `${name}()` : [];
    },
  );
  return [...new Set(marks)].slice(0, MAX_MARKS);
}

function modulesIn(code: string): string[] {
  return [...code.matchAll(/^ *from ([\w.]+) import|^ *import\b.*["']([^."'][^"']*)["']/gm)].map(
    ([, dotted, quoted]) => dotted ?? quoted ?? "",
  );
}

/** Code examples as patterns. They can show that a rule was kept, and cast doubt, but their calls are too loose to accuse. */
export function checkExamples(rule: Rule, clauses: Clause[]): Check | undefined {
  const isOrder =
    INVITES.test(clauses.at(-1)?.prose ?? "") ||
    clauses.some(({ mood, isAmongOrders }) => mood === "order" || (mood === "fragment" && isAmongOrders));
  const isBan = !isOrder && clauses.some(({ mood }) => mood === "ban");
  const examples = examplesOf(rule.text).filter(({ language }) => !isShell(language));
  const codeOf = (isGood: boolean): string =>
    examples
      .filter((each) => (each.isGood ?? (isOrder || (isBan ? false : undefined))) === isGood)
      .map(({ code }) => code)
      .join("\n");
  const [goodCode, badCode] = [codeOf(true), codeOf(false)];
  const [good, bad] = [marksOf(goodCode), marksOf(badCode)];
  const keywords = (code: string): string[] => code.replace(/(?:\/\/|#).*/g, "").match(KEYWORDS) ?? [];
  const constructs = (own: string[], others: string[]): Construct[] =>
    [...new Set(own)]
      .filter((mark) => !others.includes(mark))
      .flatMap((mark) => constructOf(mark, true) ?? []);
  const wanted = constructs(good, bad);
  const unwanted = constructs([...bad, ...keywords(badCode)], [...good, ...keywords(goodCode)]);
  const [clause] = clauses;
  // Where the prose bans an import, the bad example says which module it means.
  const importBan = clauses.find(({ text }) => /^never import (?:[\w-]+ ){1,3}directly$/i.test(text));
  const banned = importBan
    ? modulesIn(badCode).filter((name) => !modulesIn(goodCode).some((other) => other.startsWith(name)))
    : [];
  if (!clause || wanted.length + unwanted.length + banned.length === 0) return undefined;
  const limits = underAnyHeading(limitsOf(importBan ?? clause, ""));
  const families = examples.flatMap(
    ({ language }) => familyOf(`a.${EXTENSIONS[language] ?? language}`) ?? [],
  );
  if (families.length > 0) limits.languages = families;
  // Without a bad example, nothing says which part of the good one is its point.
  const least = Math.ceil(wanted.length * (badCode ? 0.5 : 0.66));
  return {
    limits,
    showsItsSubject: true,
    async run({ files }) {
      const imports = banned.map((name) => importOf(name));
      const sources = files.filter(({ role }) => role === "source");
      const added = await occurrences(imports, sources, "after");
      // The modules of one package may import each other.
      const isOutside = ({ file }: Occurrence): boolean =>
        !banned.some((name) => file.path.includes(`/${name.split(/[./]/).at(-2)}/`));
      const breaches = added.filter(isOutside);
      if (breaches.length > (await occurrences(imports, sources, "before")).length)
        return found("ignored", cite(breaches, "has the import of the rule's bad example"));
      const doubts = await occurrences(unwanted, files, "after");
      if (doubts.length > 0) return found("doubtful", cite(doubts, "resembles the rule's bad example"));
      const hits = await Promise.all(wanted.map((each) => occurrences([each], files, "after")));
      const shown = hits.flatMap((each) => each.find(({ isSure }) => isSure) ?? []);
      return shown.length > 0 && shown.length >= least
        ? found("followed", cite(shown, "does as the rule's example does"))
        : UNRELATED;
    },
  };
}
