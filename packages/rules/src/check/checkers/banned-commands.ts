import type { CommandSummary } from "@firstread/contracts";
import { type Checker, type Finding, found, UNRELATED, type View } from "../checker.js";
import {
  commandNamed,
  describeRun,
  isRunOf,
  type NamedCommand,
  runsOf,
  writtenCommands,
} from "../commands.js";
import { type Directive, directiveOf, mayBeCommand, type Thing } from "../reading/directive.js";
import { limitsOf, underAnyHeading } from "../reading/limits.js";

/** Bans in words, and the command that each means. */
const PHRASES: [RegExp, string][] = [
  [/^force[- ]push(?:ing|es)?/i, "git push --force"],
  [
    /^(?:bypass|skip)(?:ping|ing)? (?:the )?(?:git |pre-commit |commit )?hooks?(?: (?:with|using|via) ‹\d+›)?/i,
    "git commit --no-verify",
  ],
  [/^amend(?:ing)?(?: commits?)?/i, "git commit --amend"],
  [/^(?:commit|make commits|create commits)$/i, "git commit"],
  [/^push$/i, "git push"],
];
const FLAGS = new Map([
  ["--no-verify", "git commit --no-verify"],
  ["--amend", "git commit --amend"],
]);
const LOCKFILES: Record<string, RegExp> = {
  npm: /(?:^|\/)package-lock\.json$/,
  yarn: /(?:^|\/)yarn\.lock$/,
  pnpm: /(?:^|\/)pnpm-lock\.yaml$/,
  poetry: /(?:^|\/)poetry\.lock$/,
};
const RIVALS: Record<string, string[]> = {
  pnpm: ["npm", "yarn"],
  yarn: ["npm", "pnpm"],
  npm: ["yarn", "pnpm"],
  bun: ["npm", "yarn", "pnpm"],
  uv: ["pip", "poetry"],
};
const PACKAGE_MANAGERS = /^(?:npm|yarn|pnpm|bun|pip)$/;

/** Installing a tool globally, or asking the registry, is not managing the project with that program. */
function isIncidental({ isBare, program }: NamedCommand, run: CommandSummary): boolean {
  return (
    isBare &&
    PACKAGE_MANAGERS.test(program) &&
    (run.class === "other" || (run.flags?.includes("--global") ?? false))
  );
}

function judge(banned: NamedCommand[], wanted: NamedCommand[], { actions, files, atRule }: View): Finding {
  const isWanted = (run: CommandSummary): boolean =>
    wanted.some((each) => isRunOf(each, run) && (!each.launcher || each.launcher === run.launcher));
  const breach = (run: CommandSummary): NamedCommand | undefined =>
    isWanted(run) && run.launcher
      ? undefined
      : banned.find((each) => isRunOf(each, run) && (!each.launcher || each.launcher === run.launcher));
  const written = writtenCommands(files, "added");
  const isRewrite = writtenCommands(files, "removed").filter(breach).length >= written.filter(breach).length;
  const uses = [
    ...runsOf(actions).map((run) => ({ run, isOld: false, evidence: atRule(`ran ${describeRun(run)}`) })),
    ...written.map((run) => ({
      run,
      isOld: isRewrite,
      evidence: { path: run.path, line: run.line, note: `runs ${describeRun(run)}` },
    })),
  ];
  const breaches = uses.filter(({ run }) => breach(run));
  const sure = breaches.filter(({ run, isOld }) => {
    const named = breach(run);
    return named && !isOld && !named.hasHiddenArguments && !isIncidental(named, run) && !isWanted(run);
  });
  const lockfiles = files
    .filter(
      ({ path, status }) =>
        status === "added" && banned.some(({ isBare, program }) => isBare && LOCKFILES[program]?.test(path)),
    )
    .map(({ path }) => ({ path, line: 1, note: "is the lockfile of the banned tool" }));
  if (sure.length + lockfiles.length > 0)
    return found(
      "ignored",
      sure.map(({ evidence }) => evidence),
      lockfiles,
    );
  if (breaches.length > 0)
    return found(
      "doubtful",
      breaches.map(({ evidence }) => evidence),
    );
  // The same command without the banned switch came near the ban, and kept it.
  const kept = uses.filter(
    ({ run }) =>
      (isWanted(run) && !wanted.some((each) => each.hasHiddenArguments)) ||
      banned.some(({ flags, digest }) => flags && digest === run.digest),
  );
  return kept.length > 0
    ? found(
        "followed",
        kept.map(({ evidence }) => evidence),
      )
    : UNRELATED;
}

function phraseOf(text: string): Directive | undefined {
  const object = /^never (?:use |do )?(.+)/i.exec(text)?.[1] ?? "";
  const [pattern, command] = PHRASES.find(([each]) => each.test(object)) ?? [];
  if (!pattern || !command) return undefined;
  return {
    banned: [{ text: command, isQuoted: true }],
    wanted: [],
    needsAll: false,
    purpose: "",
    verb: "run",
    rest: object.replace(pattern, ""),
    isSoft: false,
  };
}

/** "Use pnpm, not npm" and "never run `git push --force`". */
export const checkBannedCommands: Checker = (clause) => {
  const directive = phraseOf(clause.text) ?? directiveOf(clause);
  if (!directive || /^(?:import|call|depend)/.test(directive.verb)) return undefined;
  const named = (things: Thing[]): NamedCommand[] =>
    things.flatMap(
      ({ text, isQuoted }) =>
        commandNamed(
          FLAGS.get(text) ?? (isQuoted ? text : text.toLowerCase()),
          isQuoted && /^run/.test(directive.verb),
        ) ?? [],
    );
  const [banned, wanted] = [named(directive.banned), named(directive.wanted.filter(mayBeCommand))];
  if (banned.length + wanted.length === 0) return undefined;
  // To choose a package manager is to refuse the others of its kind.
  const rivals =
    banned.length > 0 ? [] : wanted.flatMap(({ isBare, program }) => (isBare && RIVALS[program]) || []);
  banned.push(
    ...rivals
      .filter((name) => !wanted.some(({ program }) => program === name))
      .flatMap((name) => commandNamed(name) ?? []),
  );
  const rest = `${directive.purpose} ${directive.rest}`.replace(
    /\b(?:(?:for|as|to) )?(?:the |all |our )?(?:(?:package|dependency) (?:manage\w+|operations)|(?:install(?:ing)? |manag(?:e|ing) )?(?:dependencies|packages)|installs?|search(?:ing)?|tests|everything|things)/i,
    "",
  );
  const limits = underAnyHeading(limitsOf(clause, rest));
  limits.isHedged ||= directive.isSoft;
  // "Use pip when tox fails" is advice for the agent's own shell, and a script that runs pip shows nothing.
  const isAdvice = limits.isHedged && directive.banned.length === 0;
  const lines = directive.banned.map(({ text }) => FLAGS.get(text) ?? text);
  const typed = lines.length > 0 && lines.length === banned.length ? { neverRun: lines } : undefined;
  return { limits, typed, run: (view) => judge(banned, wanted, isAdvice ? { ...view, files: [] } : view) };
};
