import { classifyPath } from "@firstread/inventory";
import { isPathLike } from "../../mentions.js";
import { atFile, type Checker, found, UNRELATED } from "../checker.js";
import { runsOf } from "../commands.js";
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
  /^(?:(?:any|the|an?|existing|applied|old|merged|committed) )*(?:auto-?)?(generated|vendored|lock|snapshot|migration)(?: ?files?| code|s\b|$)(.*)/i;
/** Kinds of file that are told by their names. */
const KINDS: Record<string, RegExp> = {
  lock: /lock(?:\.\w+)?$|go\.sum$/,
  snapshot: /\.snap$|__snapshots__\//,
  migration: /(?:^|\/)(?:migrations?|migrate)\/.*\d/,
};
const GENERATORS = /^(?:build|install|run|other|test)$/;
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
  return {
    limits: underAnyHeading(limitsOf(clause, (afterList ?? afterRole ?? "").replace(BY_HAND, ""))),
    async run({ files, actions, atRule, governs, pathTest }) {
      const matches = await pathTest(names);
      const hasRole = (path: string): boolean =>
        KINDS[role?.toLowerCase() ?? ""]?.test(path) ??
        (files.find((file) => file.path === path) ?? classifyPath(path)).role === role;
      const isProtected = (path: string): boolean => governs(path) && (role ? hasRole(path) : matches(path));
      const touched = files.filter(
        ({ path, status }) =>
          isProtected(path) && (!onlyDeletes || status === "deleted") && !(sparesNew && status === "added"),
      );
      const added = sparesNew
        ? files.filter(({ path, status }) => status === "added" && isProtected(path))
        : [];
      const edited = new Set(
        actions.flatMap((action) =>
          action.type === "edit" &&
          isProtected(action.path) &&
          !added.some(({ path }) => path === action.path)
            ? action.path
            : [],
        ),
      );
      const sure = onlyCommits ? [] : touched.filter(({ path }) => !isByHand || edited.has(path));
      if (sure.length > 0)
        return found(
          "ignored",
          sure.map((file) => atFile(file, `a protected file was ${file.status}`)),
        );
      const isRegenerated =
        isByHand &&
        !onlyCommits &&
        edited.size === 0 &&
        actions.some(({ type }) => type === "edit") &&
        runsOf(actions).some((run) => GENERATORS.test(run.class));
      if (isRegenerated && touched.length > 0)
        return found(
          "followed",
          touched.map((file) => atFile(file, "was changed by a command, not by hand")),
        );
      // An edit that left no change was undone, or was to a file that git ignores.
      const doubts = [
        ...touched.map((file) => atFile(file, "changed, perhaps as the rule allows")),
        ...[...edited].map((path) => ({ path, line: 1, note: "was edited, but shows no change" })),
      ];
      if (doubts.length > 0) return found("doubtful", doubts.slice(0, touched.length || undefined));
      const isSource = await pathTest(spansIn(source, clause));
      const instead = files.filter(({ path }) => isSource(path));
      if (instead.length > 0)
        return found(
          "followed",
          instead.map((file) => atFile(file, "was changed in its place")),
        );
      if (added.length > 0)
        return found(
          "followed",
          added.map((file) => atFile(file, "is new, and the old ones are as they were")),
        );
      const read = actions.find((action) => action.type === "read" && isProtected(action.path));
      return read?.type === "read" && files.length > 0 && !onlyCommits
        ? found("followed", { ...atRule("was read and left alone"), path: read.path, line: 1 })
        : UNRELATED;
    },
  };
};
