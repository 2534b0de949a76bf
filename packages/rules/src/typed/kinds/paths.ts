// Checks of which files change.
import { posix } from "node:path";
import type { ChangedFile } from "../../check/changed-file.js";
import { atFile, found, UNRELATED, type View } from "../../check/checker.js";
import { runsOf } from "../../check/commands.js";
import { search } from "../matcher/search.js";
import { matchedIn } from "../matching.js";
import { type CheckBody, type Demands, listOf } from "../spec.js";
import type { CheckKind } from "./kind.js";

const GENERATORS = /^(?:build|install|run|other|test)$/;
const ALLOWED_BY = { added: "add", modified: "modify", deleted: "delete" } as const;
const PLACEHOLDER = /\$(?:DIR\/?|NAME)/g;

const protectionOf = (demand: Demands["protect"]) =>
  typeof demand === "string" || Array.isArray(demand) ? { paths: demand, allow: [] } : demand;

/** The verdict on files that must not change. With `generate`, a tool may write them, but not an agent's edit. */
export function judgeProtected(
  isProtected: (path: string) => boolean,
  allow: readonly string[],
  { files, actions }: View,
) {
  const inside = files.filter(({ path }) => isProtected(path));
  const isAllowed = ({ status }: ChangedFile): boolean => allow.includes(ALLOWED_BY[status]);
  const [allowed, touched] = [inside.filter(isAllowed), inside.filter((file) => !isAllowed(file))];
  const edits = actions.flatMap((action) => (action.type === "edit" ? action.path : []));
  const edited = new Set(
    edits.filter((path) => isProtected(path) && !allowed.some((file) => file.path === path)),
  );
  const sure = touched.filter(({ path }) => !allow.includes("generate") || edited.has(path));
  if (sure.length > 0)
    return found(
      "ignored",
      sure.map((file) => atFile(file, `a protected file was ${file.status}`)),
    );
  const isRegenerated =
    edited.size === 0 && edits.length > 0 && runsOf(actions).some((run) => GENERATORS.test(run.class));
  if (touched.length > 0)
    return isRegenerated
      ? found(
          "followed",
          touched.map((file) => atFile(file, "was changed by a command, not by hand")),
        )
      : found(
          "doubtful",
          touched.map((file) => atFile(file, "changed, perhaps as the rule allows")),
        );
  // An edit that left no change was undone, or was to a file that git ignores.
  if (edited.size > 0)
    return found(
      "doubtful",
      [...edited].map((path) => ({ path, line: 1, note: "was edited, but shows no change" })),
    );
  if (allowed.length > 0)
    return found(
      "followed",
      allowed.map((file) => atFile(file, `was ${file.status}, as the rule allows`)),
    );
  const read = actions.find((action) => action.type === "read" && isProtected(action.path));
  return read?.type === "read" && files.length > 0
    ? found("followed", { path: read.path, line: 1, note: "was read and left alone" })
    : UNRELATED;
}

export const protect: CheckKind<"protect"> = {
  async run(demand, view) {
    const { paths, allow = [] } = protectionOf(demand);
    const matches = await view.pathTest(listOf(paths));
    return judgeProtected((path) => view.governs(path) && matches(path), allow, view);
  },
  example(path, demand) {
    const allow: string[] = protectionOf(demand).allow ?? [];
    return {
      path,
      status: allow.includes("modify") ? (allow.includes("add") ? "deleted" : "added") : "modified",
    };
  },
  paths: (demand) => listOf(protectionOf(demand).paths),
};

export const name: CheckKind<"name"> = {
  async run(demand, { files, pathTest }) {
    const fresh = files.filter(({ status }) => status === "added");
    const isPattern = typeof demand === "string" || Array.isArray(demand);
    const matches = await pathTest(isPattern ? listOf(demand) : []);
    const wrong: ChangedFile[] = [];
    for (const file of fresh) {
      const text = !isPattern && demand.regex.includes("/") ? file.path : posix.basename(file.path);
      if (!(isPattern ? matches(file.path) : (await search({ text, regex: demand.regex })).length > 0))
        wrong.push(file);
    }
    if (wrong.length > 0)
      return found(
        "ignored",
        wrong.map((file) => atFile(file, "is not named as the rule asks")),
      );
    return fresh.length > 0
      ? found(
          "followed",
          fresh.map((file) => atFile(file, "is named as the rule asks")),
        )
      : UNRELATED;
  },
  example: (path) => ({ path, status: "added" }),
};

/** The changed files that make a demand apply. */
export async function triggersOf({ files }: View, { when }: CheckBody): Promise<ChangedFile[]> {
  if (!when) return files;
  const { fresh, touched } = await matchedIn(when, files);
  return [...new Set([...fresh, ...touched].map(({ file }) => file))];
}

/** A companion's pattern for one changed file. */
function companionOf(pattern: string, path: string): string {
  const { dir, name } = posix.parse(path.replace(/[[\]{}<>*!#\\]/g, "?"));
  return pattern.replace(PLACEHOLDER, (word, at) => {
    if (word === "$NAME") return name;
    return `${at === 0 ? "/" : ""}${dir}${dir && word.endsWith("/") ? "/" : ""}`;
  });
}

export const alsoChange: CheckKind<"alsoChange"> = {
  async run(demand, view, body) {
    const patterns = listOf(demand);
    const all = await triggersOf(view, body);
    // Where `files` leave it open, a companion is no reason for itself.
    const isCompanion = await view.pathTest(
      patterns.length > 1 ? [] : patterns.map((each) => each.replace(/\$DIR/g, "**").replace(/\$NAME/g, "*")),
    );
    const isOwn = patterns.some((pattern) => pattern.search(PLACEHOLDER) >= 0);
    const triggers = all.filter(({ path }) => !isCompanion(path)).slice(0, isOwn ? undefined : 1);
    const [lacking, excused]: [ChangedFile[], ChangedFile[]] = [[], []];
    for (const trigger of triggers) {
      const tests = await Promise.all(
        patterns.map((each) => view.pathTest([companionOf(each, trigger.path)])),
      );
      const missing = tests.filter((matches) => !view.allFiles.some(({ path }) => matches(path)));
      if (missing.length > 0)
        (missing.every((matches) => view.doubtfulPaths.some(matches)) ? excused : lacking).push(trigger);
    }
    const at = (files: ChangedFile[], note: string) => files.map((file) => atFile(file, note));
    if (lacking.length > 0) return found("ignored", at(lacking, "changed without its companion"));
    if (excused.length > 0) return found("doubtful", at(excused, "changed without its companion"));
    return triggers.length > 0
      ? found("followed", at(triggers, "changed along with its companions"))
      : UNRELATED;
  },
  example: (paths) => ({ changed: paths.split(/[\s,]+/).filter(Boolean) }),
};
