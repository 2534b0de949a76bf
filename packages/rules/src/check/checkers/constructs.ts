import { isPathLike } from "../../mentions.js";
import { judgeBan } from "../../typed/kinds/content.js";
import { balanceOf, type Finder, type Hit } from "../../typed/matching.js";
import type { ChangedFile } from "../changed-file.js";
import { type Checker, type Finding, found, UNRELATED } from "../checker.js";
import { type Construct, importOf, importsWhere } from "../code/construct.js";
import { hitsOfConstruct } from "../code/construct-hits.js";
import { constructNamed } from "../code/named-constructs.js";
import { cite, type Occurrence, occurrences } from "../code/occurrences.js";
import { isDistinctive } from "../code/snippet.js";
import { commandNamed } from "../commands.js";
import type { Clause } from "../reading/clauses.js";
import { type Directive, directiveOf, type Thing } from "../reading/directive.js";
import { isUnderHeadings, type Limits, limitsOf } from "../reading/limits.js";

/** Something that a rule asks for. Its `literal` text counts where no syntax can show it, as in YAML or a doc comment. */
interface Wish {
  construct?: Construct;
  literal?: string;
}

interface Demand {
  /** Finds what is banned. */
  find: Finder;
  /** Whether all that the rule bans can be found. */
  isWhole: boolean;
  banned: Construct[];
  wishes: Wish[];
  needsAll: boolean;
  /** What puts a wish in doubt without being banned. */
  rivals: Construct[];
  /** The text of what is banned. */
  shunned: string[];
}

/** Jobs so wide that "use X for it, not Y" leaves Y none. */
const WHOLE_JOBS =
  /\b(?:for|to|all|any|every|and|log\w*|output|debug\w*|diagnostics|http|network|api|requests?|calls?|file ?system|files?|paths?|dates?|times?|tests?|testing|assertions?|validation|config\w*|settings|environment|env|variables|json|parsing|imports?|operations|handling|manipulation|access|memory|allocations?)\b/gi;

async function uses(
  { construct, literal }: Wish,
  files: ChangedFile[],
  limits: Limits,
): Promise<Occurrence[]> {
  const inCode = construct
    ? (await occurrences([construct], files, "after", limits)).filter(({ isSure }) => isSure)
    : [];
  if (inCode.length > 0 || !literal) return inCode;
  const isMarkup = !construct || /^[@#:]|^\.\. |[:={]/.test(literal);
  const lines: Occurrence[] = [];
  for (const file of files) {
    const hits = (isMarkup ? file.added : file.addedCode).filter(({ text }) => text.includes(literal));
    const isUnparsedCode = async (): Promise<boolean> => file.role !== "docs" && !(await file.nodes("after"));
    if (hits.length > 0 && file.role !== "generated" && (isMarkup || (await isUnparsedCode())))
      for (const { line } of hits) lines.push({ file, line, isSure: true });
  }
  return lines;
}

async function judge(
  { find, isWhole, banned, wishes, needsAll, rivals, shunned }: Demand,
  files: ChangedFile[],
  limits: Limits,
): Promise<Finding> {
  const balance = await balanceOf(find, files);
  const ban = judgeBan(balance);
  if (ban.verdict === "ignored" || ban.verdict === "doubtful") return ban;
  if (!isWhole) return UNRELATED;
  const others = await occurrences(rivals, files, "after", limits);
  // Without a syntax tree a ban cannot be proved broken, but its words in the new text leave a doubt.
  for (const file of files.filter(({ role }) => role !== "docs")) {
    const hit = file.addedCode.find(({ text }) => shunned.some((literal) => text.includes(literal)));
    if (hit && !(await file.nodes("after"))) others.push({ file, line: hit.line, isSure: false });
  }
  if (others.length > 0) return found("doubtful", cite(others, "does it another way, perhaps for a reason"));

  const alternatives = banned.flatMap(({ alternative, families }) =>
    alternative && wishes.length === 0 ? [{ construct: { families, ...alternative } }] : [],
  );
  const granted = await Promise.all([...wishes, ...alternatives].map((wish) => uses(wish, files, limits)));
  const used = granted.flat();
  if (used.length > 0)
    return needsAll && granted.some((each) => each.length === 0)
      ? found("doubtful", cite(used, "has only a part of what the rule asks for"))
      : found(
          "followed",
          cite(used, banned.length > 0 ? "uses the alternative" : "uses what the rule asks for"),
        );
  const dropped = balance.gone.filter(({ isDoubtful, file }) => !isDoubtful && file.status !== "deleted");
  const places = dropped.map((each) => ({
    ...each,
    line: Math.min(each.line, each.file.after.split("\n").length),
  }));
  return dropped.length > 0 ? found("followed", cite(places, "removes what the rule bans")) : UNRELATED;
}

function constructFor(
  thing: Thing,
  { verb }: Directive,
  isLayer: boolean,
  isWanted: boolean,
): Construct | undefined {
  const { text, isQuoted } = thing;
  if (isQuoted && /^(?:import|depend)/.test(verb) && /^[\w@./:-]+\**$/.test(text) && !isWanted) {
    if (!isLayer) return importOf(text, text.endsWith("/"));
    // A relative import has only the last part of a layer's path, and any import in a layer comes near its ban.
    const name = text.replace(/\/\**$/, "").replace(/^(?:packages|src|apps|libs?|crates)\//, "");
    return { ...importOf(name, true), alternative: importsWhere(() => true) };
  }
  // A module of the project is used by importing it, under whatever prefix.
  const [, module] = /^[\w./-]*\/([\w-]{3,})(?:\/|\.(?:[cm]?[jt]sx?|py|rb|rs|php))$/.exec(text) ?? [];
  if (isWanted && module && /^(?:use|reuse|import|prefer)$/.test(verb)) return importOf(module, true);
  if (
    isQuoted &&
    (/^-/.test(text) ||
      (isPathLike(text, false) && !/^@/.test(text)) ||
      (/ /.test(text) && commandNamed(text)))
  )
    return undefined;
  return constructNamed(thing, isWanted);
}

function literalOf({ text, isQuoted }: Thing): string | undefined {
  const [literal = ""] = text
    .replace(/(?<=\w\().*\)$/, "")
    .split(/<\w|\.\.\.|…/)
    .map((part) => part.trim());
  const isTelling =
    /[@#:=[{("']| -|\w\.\w/.test(literal) || (isDistinctive(literal) && !/^[A-Z][a-z]*$/.test(literal));
  return isQuoted && literal.length >= 5 && isTelling && !isPathLike(text, true) && !commandNamed(text)
    ? literal
    : undefined;
}

/** `f(a)` may be banned where the rule asks for `f(a, b)`. */
function hasTwin({ text }: Thing, { spans }: Clause): boolean {
  const head = (span: string): string => span.replace(/\(.*/, "");
  return spans.some(
    (span) =>
      span !== text && /\(.+\)/.test(span) && head(span) === head(text) && !/\(.*[\w.]\(|=/.test(text),
  );
}

/** "Never use X", "use X", "use X, not Y" and "do it with X", where X and Y are code. */
export const checkConstructs: Checker = (written) => {
  const text = written.text.replace(/‹(\d+)› (?=as (?:the )?first|first)/, (whole, at) =>
    /\b(?:Context|ctx)\b/.test(written.spans[Number(at)] ?? "") ? "context " : whole,
  );
  const clause = { ...written, text };
  const directive = directiveOf(clause);
  if (!directive || /^run/.test(directive.verb)) return undefined;
  const { verb, purpose, rest, needsAll } = directive;
  const isLayer = /^(?:import|depend)/.test(verb) && / in (?:\w+ )?‹/.test(rest);
  const bans = directive.banned.flatMap((thing) => {
    const construct = constructFor(thing, directive, isLayer, false);
    return construct ? [{ thing, construct }] : [];
  });
  const named = bans.map(({ construct }) => construct);
  // Any code has a `name` or a `parent`, so a plain word counts only where the rule clearly asks for it.
  const isClear = clause.mood === "order" || named.length > 0 || /\b(?:for|over|only)\b/.test(clause.text);
  const wishes = directive.wanted
    .filter(({ text, isQuoted }) => (isQuoted ? isClear || !/^[a-z]+$/.test(text) : !/comments$/i.test(text)))
    .map((thing) => ({ construct: constructFor(thing, directive, false, true), literal: literalOf(thing) }))
    .filter(({ construct, literal }) => construct ?? literal);
  if (named.length + wishes.length === 0) return undefined;

  // A keyword or an operator has too many jobs for "use X for a, not Y" to ban it outright.
  const isSpecific = directive.banned.every(
    (thing) => !thing.isQuoted || /\w[.(!_/-]|[a-z][A-Z]|^print$/.test(thing.text),
  );
  // Printing has no other job.
  const isPrint = directive.banned.every((thing) =>
    /print|console|puts|System\.(?:out|err)|dbg|dump/i.test(thing.text),
  );
  const where = isPrint ? rest.replace(/\bfor (?:debugging|logging|output)\b/gi, "") : rest;
  const limits = limitsOf(clause, `${where} ${isSpecific ? purpose.replace(WHOLE_JOBS, "") : purpose}`);
  if (isLayer) limits.role = "source";
  const isPlainWord = ({ text, isQuoted }: Thing): boolean =>
    isQuoted && /^(?!var$|any$|print$)[a-z]+$/.test(text);
  limits.isHedged ||= clause.isLabelled && wishes.length > 0 && directive.banned.some(isPlainWord);
  limits.isHedged ||= directive.isSoft || directive.banned.some((thing) => hasTwin(thing, clause));
  // Under "Testing", a ban may be for tests alone.
  if (clause.context.some((heading) => /\btest(?:s|ing)?\b/i.test(heading))) limits.role ??= "test";
  const implied = wishes.flatMap(({ construct }) => (construct?.rival ? [construct] : []));
  const rivalsWhere = (isBanned: boolean): Construct[] =>
    implied.flatMap(({ rival, excludesRival = false }) =>
      rival && (excludesRival && named.length === 0) === isBanned ? rival : [],
    );
  const isImport = /^(?:import|depend)/.test(verb);
  const sought = [...bans, ...rivalsWhere(true).map((construct) => ({ construct, thing: undefined }))];
  const find: Finder = async (file, side) => {
    const hits: Hit[] = [];
    for (const { construct, thing } of sought) {
      const code = thing?.isQuoted ? thing.text : undefined;
      const own = limits.role === "test" ? { ...construct, sparesTests: false } : construct;
      for (const hit of (await hitsOfConstruct(own, code, file, side)) ?? []) hits.push({ ...hit, file });
    }
    return hits;
  };
  const demand = {
    find,
    isWhole: bans.length === directive.banned.length,
    banned: sought.map(({ construct }) => construct),
    wishes,
    needsAll,
    rivals: rivalsWhere(false),
    shunned: directive.banned.flatMap((thing) => literalOf(thing) ?? []),
  };
  // One particular function in the place of another is advice for all code.
  const isSwap = isSpecific && named.length > 0 && wishes.length > 0;
  limits.isSureFor = (path) => isSwap || isUnderHeadings(clause, limits, path, true);
  const things = bans.map(({ thing }) => thing);
  const typed = isImport
    ? { forbidImport: things.map(({ text }) => text) }
    : { forbid: things.map(({ text, isQuoted }) => (isQuoted ? { code: text } : { construct: text })) };
  return {
    limits,
    typed: things.length > 0 ? typed : undefined,
    showsItsSubject: true,
    run: ({ files }) => judge(demand, files, limits),
  };
};
