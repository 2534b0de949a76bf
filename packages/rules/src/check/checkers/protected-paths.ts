import { classifyPath } from "@firstread/inventory";
import { isPathLike } from "../../mentions.js";
import { judgeProtected } from "../../typed/kinds/paths.js";
import { atFile, type Checker, found, UNRELATED } from "../checker.js";
import { limitsOf, underAnyHeading } from "../reading/limits.js";
import { SPANS, spansIn } from "../reading/spans.js";

const VERB =
  "(?:hand-)?(?:edit|modif[yi]|chang|touch|updat|alter|(?:re|over)?writ|commit|delet|remov|reformat)\\w*";
const ACTIVE = new RegExp(
  `^never (?:use )?(?:ever |manually |directly |manual |direct )*(${VERB}(?:(?:,| or| and)+ ${VERB})*)(?: to| of)?:? (.+)`,
  "i",
);
const INSTEAD =
  /^(?:edit|change|modify|update|make changes)\b(.*?),? \(?(?:not|never|rather than|instead of) (?:in )?(.+)/i;
const PASSIVE = /^(?:treat )?(.+?) (?:is|are|as) (?:read-only|frozen|immutable)(.*)/i;
const OBJECT = new RegExp(
  `^(?:(?:any|the|all|existing|(?:auto-?)?generated|vendored|compiled|built|output|files?|anything|code|contents?|of|in|under|inside|within|like|such as) )*\\(?(${SPANS})\\)?(?: (?:director(?:y|ies)|folders?|files?))?(.*)`,
  "i",
);
const BY_ROLE =
  /^(?:(?:any|the|an?|existing|applied|old|merged|committed) )*(?:auto-?)?(generated|vendored|lock|snapshot|migration)(?: ?files?| code|(?: \w+)? outputs?|s\b|$)(.*)/i;
/** Kinds of file that are told by their names. */
const KINDS: Record<string, RegExp> = {
  lock: /lock(?:\.\w+)?$|go\.sum$/,
  snapshot: /\.snap$|__snapshots__\//,
  migration: /(?:^|\/)(?:migrations?|migrate)\/.*\d/,
};
const BY_HAND = /\b(?:by hand|manually|directly|hand-edit\w*)\b/gi;

/** "Never edit `vendor/`" and "do not change generated files by hand". */
export const checkProtectedPaths: Checker = (clause) => {
  const [, source = "", output] = INSTEAD.exec(clause.text) ?? [];
  const active = ACTIVE.exec(output ? `never edit ${output}` : clause.text);
  const passive = active ? null : PASSIVE.exec(clause.text);
  // "`dist/` is off limits" reads as a ban on its use.
  const shunned = /off[- ]limits/i.test(clause.said) ? /^never use (.+)/.exec(clause.text)?.[1] : undefined;
  const verb = active?.[1] ?? "edit";
  const object = active?.[2] ?? shunned ?? (passive ? `${passive[1]}${passive[2]}` : "");
  const [, list = "", afterList] = OBJECT.exec(object) ?? [];
  const [, role, afterRole] = (list ? null : BY_ROLE.exec(object)) ?? [];
  const isFolder = /\b(?:in|under|inside|within|director(?:y|ies)|folders?)\b/.test(object);
  const names = spansIn(list, clause).filter(
    (span) => isPathLike(span, true) || (isFolder && /^[\w.-]+$/.test(span)),
  );
  if (names.length === 0 && !role) return undefined;

  const onlyCommits = /^commit\w*$/i.test(verb);
  const onlyDeletes = /^(?:delet|remov)\w*$/i.test(verb);
  const sparesNew = /\bexisting\b/i.test(object) || /migrat/i.test(`${names} ${role}`);
  // A tool may write these; only a person, or an agent's edit tool, may not.
  const isByHand =
    role !== undefined
      ? !/vendored|migration/i.test(role)
      : clause.text.search(BY_HAND) >= 0 ||
        /generat|compiled|\bbuilt\b/i.test(clause.prose) ||
        /lock/i.test(`${names}`);
  const allow = [
    ...(sparesNew || onlyDeletes ? (["add"] as const) : []),
    ...(isByHand ? (["generate"] as const) : []),
  ];
  const isPlain = names.length > 0 && !onlyCommits && !onlyDeletes;
  return {
    limits: underAnyHeading(limitsOf(clause, (afterList ?? afterRole ?? "").replace(BY_HAND, ""))),
    typed: isPlain ? { protect: allow.length > 0 ? { paths: names, allow } : names } : undefined,
    async run(view) {
      const { governs, pathTest } = view;
      const files = view.files.filter(({ status }) => !onlyDeletes || status === "deleted");
      const [matches, isSource] = await Promise.all([pathTest(names), pathTest(spansIn(source, clause))]);
      const hasRole = (path: string): boolean =>
        KINDS[role?.toLowerCase() ?? ""]?.test(path) ??
        (files.find((file) => file.path === path) ?? classifyPath(path)).role === role;
      const isProtected = (path: string): boolean => governs(path) && (role ? hasRole(path) : matches(path));
      const finding = judgeProtected(isProtected, allow, { ...view, files });
      // A changed file shows nothing of what is committed.
      if (onlyCommits) return finding.verdict === "ignored" ? { ...finding, verdict: "doubtful" } : UNRELATED;
      const instead = files.filter(({ path }) => isSource(path));
      return finding.verdict === "unrelated" && instead.length > 0
        ? found(
            "followed",
            instead.map((file) => atFile(file, "was changed in its place")),
          )
        : finding;
    },
  };
};
