import { isPathLike } from "../../mentions.js";
import { type Action, atFile, type Checker, found, UNRELATED } from "../checker.js";
import { commandNamed, isRunOf } from "../commands.js";
import { limitsOf } from "../reading/limits.js";
import { spansIn } from "../reading/spans.js";

const FIRST =
  /^(?:use|call|run|read|consult|query|start with) (?:the )?(‹\d+›|[\w-]+)((?: mcp)?(?: tools?| server)?)(?: first)?(.*)/i;
const BEFORE =
  /\bbefore ((?:(?:you|any|using|making|doing|starting|to|or|and|other|the|an?|,) ?)*(?:edit|chang|writ|modif|work|start|anything|grep|search|read|explor|open|‹\d+›)[\w‹› ,/]*)/i;

const fold = (name: string): string => name.toLowerCase().replace(/^mcp__|[^a-z0-9]/g, "");

function isSearch(action: Action): boolean {
  return action.type === "command"
    ? action.class === "search"
    : action.type === "tool" && /grep|glob|search_file/i.test(action.tool);
}

/** "Call `prepare_task` before searching" and "read `docs/api.md` before editing". */
export const checkToolFirst: Checker = (clause) => {
  const [, word, noun, tail = ""] = FIRST.exec(clause.text) ?? [];
  if (!word) return undefined;
  const [name = word] = spansIn(word, clause);
  const said = `${clause.condition} ${tail}`;
  const [before = "", later = ""] = BEFORE.exec(said) ?? [];
  if (
    (!before && !/^first\b|\bfirst$|(?:›|tool) first\b|^start with/i.test(clause.said)) ||
    (name === word && !noun && !before)
  )
    return undefined;
  // To open a pull request is to hand work in, not to read a file.
  if (/\b(?:PRs?|pull requests?)\b/i.test(later)) return undefined;
  if (name === word && !noun && !/_|^(?:rg|firstread)$/i.test(name)) return undefined;

  const isFile = isPathLike(name, true);
  const command = isFile ? undefined : commandNamed(name);
  const isWanted = (action: Action): boolean => {
    if (action.type === "command") return command !== undefined && isRunOf(command, action);
    if (action.type === "edit" || isFile)
      return action.type === "read" && `/${action.path}`.endsWith(`/${name.replace(/^\.\//, "")}`);
    const server = action.type === "mcp" ? (action.server ?? "") : "";
    return (
      [action.tool ?? "", server, `${server}${action.tool}`].some((each) => fold(each) === fold(name)) ||
      fold(action.tool ?? "").endsWith(fold(name))
    );
  };
  const forbidsSearch = /grep|search|explor|anything/i.test(`${later} ${spansIn(later, clause)}`);
  const forbidsReading = /read|open|explor|anything/i.test(later);
  const forbidsEdit = !before || /edit|chang|writ|modif|work|start|anything/i.test(later);
  const comesLater = (action: Action): boolean =>
    (forbidsSearch && isSearch(action)) ||
    (forbidsReading && action.type === "read") ||
    (forbidsEdit && action.type === "edit");
  // "Before changing the parser" holds only for the parser.
  const subject = later.replace(
    /\b(?:you|any|using|making|doing|to|other|an?|(?:edit|chang|writ|modif|work|start|grep|search|read|explor|open)\w*|anything|else|code(?:base)?|files?|task)\b/gi,
    "",
  );
  const places = spansIn(subject, clause).some((span) => isPathLike(span, true))
    ? `in ${subject.trim()}`
    : subject.replace(/‹\d+›/g, "");
  const limits = limitsOf(clause, `${said.replace(before, "")} ${places}`, "");
  return {
    limits,
    run({ actions, earlierActions, files, atRule }) {
      const firstLater = actions.findIndex((action) => comesLater(action) && !isWanted(action));
      if (firstLater < 0 || (limits.paths.length > 0 && files.length === 0)) return UNRELATED;
      if (actions.slice(0, firstLater).some(isWanted)) return found("followed", atRule("it was used first"));
      if (earlierActions.some(isWanted))
        return found("doubtful", atRule("it was used earlier in the conversation"));
      // A client hands some files to the model without any read.
      const verdict = isFile && /(?:AGENTS|CLAUDE|GEMINI)\.md$/.test(name) ? "doubtful" : "ignored";
      const note = actions.some(isWanted) ? "it was used only afterwards" : "it was not used";
      return found(
        verdict,
        atRule(note),
        files.slice(0, 1).map((file) => atFile(file, "was changed")),
      );
    },
  };
};
