import type { CommandClass } from "@firstread/contracts";
import {
  type Action,
  atFile,
  type Check,
  type Checker,
  type Finding,
  found,
  UNRELATED,
  type View,
} from "../checker.js";
import { commandNamed, describeRun, isRunOf, type NamedCommand, type Run, runsOf } from "../commands.js";
import type { Clause } from "../reading/clauses.js";
import { limitsOf } from "../reading/limits.js";
import { SPANS, spansIn } from "../reading/spans.js";

/** A given command, or any of a class. */
type Need = NamedCommand | CommandClass;

interface Demand {
  needs: Need[];
  /** Whether one of them is enough. */
  isChoice: boolean;
  /** When it falls due. With `never`, the rule only offers the command. */
  due: "stop" | "commit" | "push" | "never";
  mustPass: boolean;
  /** It is owed after edits to named files, whatever kind they are. */
  isTriggered?: boolean;
  /** It asks for all the tests. */
  isForAll?: boolean;
}

const RUN =
  /^((?:re-?)?(?:run|launch|execute)|format|lint|type-?check|verify|check|test|validate|build|rebuild|(?:re)?generate|update|fix|perform|sync)\b:?/i;
const CLASSES: [RegExp, CommandClass][] = [
  [/\b(?:test suite|tests?|specs)\b/i, "test"],
  [/\blint(?:er|ers|ing)?\b/i, "lint"],
  [/(?<!to )\bformat(?:ter|ting)?\b/i, "format"],
  [/\btype[ -]?check(?:er|s|ing)?\b/i, "typecheck"],
];
const CHECKING = /^(?:test|lint|format|typecheck)$/;
const BEFORE =
  "\\b(?:before|prior to) (?:(?:you|your|each|every|all|any|making|an?|it|they|the|code|changes|is|are) )*";
const HANDED = "(?: (?:(?:an?|the|your|any|for) )*(?:PRs?|pull requests?|changes?|code|work|patch|review))*";
const MOMENTS: [RegExp, Demand["due"]][] = [
  [
    new RegExp(
      `${BEFORE}commit(?:s|ting|ted)?${HANDED}(?: or push\\w*)?|\\bpre-commit (?:checks|checklist|steps)`,
      "i",
    ),
    "commit",
  ],
  [
    new RegExp(
      `${BEFORE}(?:(?:push|submit|open|creat|merg|send|rais|request)\\w*|PRs?|pull requests?)${HANDED}|\\b(?:PR|pull request) checklist`,
      "i",
    ),
    "push",
  ],
  [
    /\bbefore (?:you )?(?:are |you're )?(?:finish|finaliz|done|declar|complet|hand|consider|mark|call|end|report|say)\w*[\w ]*|\b(?:when|once) (?:you are |you're )?(?:done|finished)[\w ]*|\bdefinition of done|\bafter (?:(?:you|making|make|any|every|each|all|your|an?|code) )*(?:chang|edit|modif)\w*(?: (?:any |the )?(?:code|files?))?/i,
    "stop",
  ],
];
const TRIGGER = new RegExp(
  `\\b(?:after|when(?:ever)?|if) (?:you )?(?:chang|edit|modif|touch|updat|add)\\w*(?: or \\w+)?(?: (?:to|any|an?|the|files?|in|under|new))* (${SPANS}|dependenc\\w+)`,
  "i",
);
const MANIFESTS = ["package.json", "go.mod", "Cargo.toml", "pyproject.toml", "Gemfile", "composer.json"];
/** Under such a heading, "run the linter" is a step of every change. */
const STEPS = /\b(?:workflow|checklist|contribut\w+|submitting|pull requests?|quality gates?)\b/i;
const FILLER =
  /\b(?:to format your|all|full|whole|entire|existing|your|via|with|using|by running|run|locally|relevant|successfully|then|them|it|once|changes|following|these|commands?|checks?|(?:with no|without) (?:errors|warnings)|from the (?:repo\w* |project )?root)\b/gi;
/** These can run anything, so one of them may have run what the rule asks for. */
const WRAPPERS = /^(?:other|make|just|task|tox|nox|pre-commit|bash|sh|turbo|nx|rake|gradlew?|mvnw?)$/;

function mayCover(need: Need, run: Run): boolean {
  const kind = typeof need === "string" ? need : need.class;
  const isScript =
    /^(?:npm|pnpm|yarn|bun)$/.test(run.program) &&
    /^(?:|check|verify|validate|ci|all)$/.test(run.subcommand ?? "");
  const isWrapper =
    WRAPPERS.test(run.program) &&
    (run.class === "other" ||
      run.class === "run" ||
      /^(?:tox|nox|pre-commit)$/.test(run.program) ||
      /^(?:|check|all)$/.test(run.subcommand ?? ""));
  return run.class === kind || isScript || isWrapper;
}

function isDue(due: Demand["due"], action: Action): boolean {
  if (action.type !== "command") return false;
  if (action.program === "git") return action.subcommand === due;
  if (due !== "push") return false;
  const opening = commandNamed("gh pr create");
  return (
    opening?.digest === action.digest && opening.marks?.every((mark) => action.marks?.includes(mark)) === true
  );
}

function judgeNeed(need: Need, { due, mustPass, isTriggered, isForAll }: Demand, view: View): Finding {
  const { actions, files, atRule } = view;
  const changed = files.filter((file) => isTriggered || file.role !== "docs");
  const [first] = changed;
  if (!first) return UNRELATED;
  const deadline = actions.findLastIndex((action) => isDue(due, action));
  const window = deadline < 0 ? actions : actions.slice(0, deadline);
  const lastEdit = window.findLastIndex(
    (action) => action.type === "edit" && changed.some(({ path }) => path === action.path),
  );
  // Switches are not compared: `--fix` or `--check` is the same duty done another way.
  const meets = (run: Run): boolean =>
    typeof need === "string" ? run.class === need : isRunOf({ ...need, flags: undefined }, run);
  const latest = runsOf(window.slice(lastEdit + 1)).findLast(meets);
  if (latest) {
    const isSettled = mustPass ? latest.exitCode === 0 : latest.exitCode !== 127;
    // "Run all the tests" is not shown by a run of some.
    const isPartial =
      latest.class === "test" &&
      latest.paths &&
      (typeof need === "string" ? isForAll : !need.hasHiddenArguments);
    return found(
      isSettled && !isPartial ? "followed" : "doubtful",
      atRule(`ran ${describeRun(latest)}`),
      atFile(first, "was changed before that"),
    );
  }
  const near = runsOf(actions).find((run) => meets(run) || mayCover(need, run));
  if (near) return found("doubtful", atRule(`ran ${describeRun(near)}, which may not cover the last change`));
  const commit = actions[deadline];
  const skipsHooks = commit?.type === "command" && commit.flags?.includes("--no-verify");
  const runsItself = typeof need !== "string" && need.program === "pre-commit" && !skipsHooks;
  const isOverdue = actions.length > 0 && (due === "stop" || deadline >= 0) && !runsItself;
  const isCode = isTriggered || changed.some(({ role }) => role === "source" || role === "test");
  return isOverdue && isCode
    ? found("ignored", atFile(first, "was changed, and the command was not run"))
    : found("doubtful");
}

function commandsIn(
  clause: Clause,
  object: string,
  isSaidToRun: boolean,
): { named: NamedCommand[]; list: string } {
  const lists = object.split(/\b(?:after|when|if)\b/i)[0]?.match(new RegExp(SPANS, "g")) ?? [];
  const read = (lines: string[], isCommand: boolean): NamedCommand[] =>
    lines
      .flatMap((line) => line.split("&&"))
      .flatMap((line) =>
        /^\s*(?:cd|source|export) /.test(line)
          ? []
          : (commandNamed(line.trim(), isCommand || /^\s*\.\//.test(line)) ?? []),
      );
  for (const list of lists) {
    const named = read(
      spansIn(list, clause),
      isSaidToRun && !/\b(?:in|on|for|from|to) (?:the )?$/.test(object.slice(0, object.indexOf(list))),
    );
    if (named.length > 0) return { named, list };
  }
  return { named: read(clause.commands, isSaidToRun), list: "" };
}

/** The edits after which a command is owed, as in "after changing `*.proto`". */
function asPlace(said: string, clause: Clause): string {
  return said.replace(TRIGGER, (whole, what: string) => {
    if (what.startsWith("‹")) return `in ${what}`;
    const files = /^dep/i.test(what) ? MANIFESTS : undefined;
    return files ? `in ${files.map((name) => `‹${clause.spans.push(name) - 1}›`).join(", ")}` : whole;
  });
}

function readDemand(clause: Clause): { demand: Demand; rest: string } | undefined {
  const { text, mood, force, condition, context } = clause;
  // "Run `a`, not `b`" is a choice of tools.
  if (
    mood === "ban" ||
    mood === "statement" ||
    /\b(?:not|never|instead of|rather than) (?:\w+ )?‹/i.test(text)
  )
    return undefined;
  // "Use `./check.sh` when you're done" has only its moment to show that it is to be run.
  const isScript =
    /^use ‹\d+› (?:when|once|before|after)\b/i.test(text) && spansIn(text, clause)[0]?.startsWith("./");
  const [opening = "", verb = ""] = isScript ? ["use", "run"] : (RUN.exec(text) ?? []);
  const object = text.slice(opening.length);
  const said = `${condition.replace(/^(when(?:ever)?|if) (‹\d+›) (?:changes|is (?:changed|edited|modified))/i, "$1 changing $2")} ${object}`;
  const [moment, due] =
    MOMENTS.find(([pattern]) => pattern.test(said.replace(TRIGGER, ""))) ??
    MOMENTS.find(([pattern]) => context.slice(-2).some((heading) => pattern.test(heading))) ??
    [];
  const isRun = /^(?:re-?)?(?:run|launch|execute)$/i.test(verb);
  const { named, list } = commandsIn(
    clause,
    object,
    isRun || Boolean(verb && /\b(?:running|run) /.test(object)),
  );
  const classes = CLASSES.filter(([pattern]) => pattern.test(isRun ? object : verb));
  const isJustCommands = !/\p{L}/u.test(
    object.replace(moment ?? "", "").replace(/\b(?:and|then|or|successfully)\b/g, ""),
  );
  if (!verb && !(due && named.length > 0 && (isJustCommands || !list))) return undefined;
  const needs = named.length > 0 ? named : classes.map(([, kind]) => kind);
  if (needs.length === 0 || (named.length === 0 && !isRun && !due)) return undefined;

  const placed = asPlace(said.replace(list, "").replace(moment ?? "", ""), clause);
  const isTriggered = /\bin ‹/.test(placed) && TRIGGER.test(said);
  const isStep =
    isRun &&
    context.some((heading) => STEPS.test(heading)) &&
    named.every((each) => CHECKING.test(each.class) && !each.hasHiddenArguments);
  const isDemanded =
    due ||
    force === "firm" ||
    isStep ||
    /\bto (?:ensure|format)\b|\bafter\b/i.test(`${clause.said} ${condition}`) ||
    isTriggered;
  // A bare "Run: `x`" demands nothing, and is worth a check only if a run of it can be told from others.
  const isTelling = (need: Need): boolean =>
    typeof need !== "string" &&
    (need.script !== undefined || need.class === "format" || !need.hasHiddenArguments);
  if (!isDemanded && !((list || (verb && needs.length === 1)) && needs.every(isTelling))) return undefined;
  const isAlways = [clause.said, ...context.slice(-1)].some((words) => /^\W*always\b/i.test(words));
  // What sets a machine up was most likely run long ago.
  const isSetUp = named.some((each) => each.class === "install");
  const unsaid = isTriggered || (isAlways && !isSetUp) ? "stop" : isDemanded && !isSetUp ? "push" : "never";
  const rest = CLASSES.reduce((left, [pattern]) => left.replace(pattern, ""), placed)
    .replace(/^\s*(?=‹)/, "in ")
    .replace(/(?<=‹\d+›) files?/, "")
    .replace(FILLER, "");
  // Lines of one block are steps if they are all due, unless they are ways to do the same.
  const isAllDue = due !== undefined && new Set(named.map((each) => each.class)).size === named.length;
  const isChoice = list ? / or /.test(list) : named.length > 1 && !isAllDue;
  return {
    demand: {
      needs,
      isChoice,
      due: due ?? unsaid,
      mustPass: /\bsuccessfully\b/.test(text),
      isTriggered,
      isForAll: /\b(?:all|full|whole|entire)\b/i.test(text),
    },
    rest,
  };
}

function commandCheck(clause: Clause, demand: Demand, rest: string): Check {
  return {
    limits: limitsOf(clause, rest, ""),
    run(view) {
      const findings = demand.needs.map((need) => judgeNeed(need, demand, view));
      const order = demand.isChoice
        ? ["followed", "doubtful", "ignored"]
        : ["ignored", "doubtful", "followed"];
      return (
        order.flatMap((verdict) => findings.filter((finding) => finding.verdict === verdict))[0] ?? UNRELATED
      );
    },
  };
}

/** "Run `make lint` before committing" and "all tests must pass". */
export const checkRequiredCommands: Checker = (clause) => {
  const { demand, rest = "" } = readDemand(clause) ?? {};
  return demand && commandCheck(clause, demand, rest);
};

/** "Lint: `make lint`" offers a command. Running it keeps the rule, and nothing breaks it. */
export const checkOfferedCommands: Checker = (clause) => {
  const { mood, condition, said } = clause;
  if (
    mood === "ban" ||
    /\b(?:not?|never|instead|only|if|when)\b|n't\b/i.test(`${condition} ${said}`) ||
    (mood === "statement" && /\b(?:only|avoid|slow)\b/i.test(clause.prose))
  )
    return undefined;
  const needs = [
    ...spansIn(clause.text, clause).filter((span) => span.includes(" ") || span.startsWith("./")),
    ...clause.commands,
  ]
    // The whole project is what these programs take by default, or as good as that.
    .flatMap((line) => commandNamed(line.replace(/ (?:\.|\.\/\.\.\.|--all(?:-files)?)$/, "")) ?? [])
    .filter(
      ({ hasHiddenArguments, class: kind }) =>
        !hasHiddenArguments &&
        (CHECKING.test(kind) || kind === "build" || (mood === "order" && kind === "other")),
    );
  return needs.length > 0
    ? commandCheck(clause, { needs, isChoice: true, due: "never", mustPass: false }, "")
    : undefined;
};
