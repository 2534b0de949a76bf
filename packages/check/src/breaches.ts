import type { Finding } from "@firstread/contracts";
import type { Judged } from "@firstread/rules/internal/tasks";

const LONGEST_RULE = 160;
/** These checks miss something that the rest of the work may yet bring. */
const AWAITS_THE_END =
  /^(?:tests|companion|command|tool_first|commit_message|definition|header|require|alsoChange|run)$/;

/** What was run, or was not run first, cannot be mended. It is only in the rules' outcomes. */
const IS_PAST = /^(?:tool|tool_first|neverRun)$/;

/** The places at which rules are surely broken. In the middle of the work, only those in the files `justEdited`. */
export function breachesIn(judged: readonly Judged[], justEdited: readonly string[] | undefined): Finding[] {
  const seen = new Set<string>();
  return judged.flatMap(({ outcome: { id, outcome, text, path, line }, verdicts }) => {
    const [statement = ""] = text.split("\n");
    const rule = statement.length > LONGEST_RULE ? `${statement.slice(0, LONGEST_RULE)}...` : statement;
    return verdicts
      .filter(
        ({ verdict, name }) =>
          outcome === "ignored" && verdict === "ignored" && !(justEdited && AWAITS_THE_END.test(name)),
      )
      .flatMap(({ evidence, message, name }) =>
        evidence
          .filter(
            (each) =>
              (justEdited?.includes(each.path) ?? true) && !(IS_PAST.test(name) && each.path === path),
          )
          // Rule files repeat themselves, and one breach should be told once. A line may break two bans, though.
          .filter((each) => seen.size < seen.add(JSON.stringify([each, /`[\w.]+/.exec(text)?.[0]])).size)
          .map(
            ({ note, ...place }): Finding => ({
              kind: "rule",
              certainty: "certain",
              ...place,
              message: `Breaks the rule "${rule}" (${path}:${line}): ${note}.${message ? ` ${message}` : ""}`,
              subject: id,
              rule: { path, line },
            }),
          ),
      );
  });
}
