import { printable } from "@firstread/report";
import { findingLines } from "@firstread/report/internal";
import type { Handler } from "../context.js";
import { noteRemark } from "../speaking/remark.js";
import { checkTask, isFirstTime } from "./check-task.js";
import { reportOnRules } from "./rules-check.js";

const MAX_CERTAIN = 8;
const MAX_LIKELY = 4;
const MAX_REPORTED = 3;

/** Checks the work since the prompt. What is surely wrong sends the agent back once, and after that is told to the user. */
export const checkAtStop: Handler = async (context) => {
  const { event, env, report } = context;
  const task = event.subagent === undefined ? await checkTask(context) : undefined;
  if (!task) return;
  const findings = env.FIRSTREAD_CHECK === "off" ? [] : task.findings;
  const certain = findings.filter(({ certainty }) => certainty === "certain");
  const likely = findings.filter(({ certainty }) => certainty === "likely");
  reportOnRules(context, task);
  if (
    certain.length > 0 &&
    context.maySendBack &&
    env.FIRSTREAD_SEND_BACK !== "off" &&
    isFirstTime(context, task, "sent back")
  ) {
    const reason = [
      "Firstread checked your changes. Mend these before you finish, or tell the user why they should stay:",
      ...findingLines(certain, MAX_CERTAIN),
      ...(likely.length > 0 ? ["These are less sure:", ...findingLines(likely, MAX_LIKELY)] : []),
    ].join("\n");
    context.sendBack(reason);
    noteRemark(context, "stop", reason);
    return;
  }
  const broken = certain.filter(({ kind }) => kind !== "rule");
  if (broken.length > 0)
    report(
      ["Firstread check: this change leaves something broken.", ...findingLines(broken, MAX_REPORTED)].join(
        "\n",
      ),
    );
  // Of the likely findings only these are mostly right. That is worth the user's glance, but not a turn.
  const lacking = likely.filter(({ kind }) => kind === "companion" || kind === "reference");
  if (lacking.length > 0)
    report(
      ["Firstread check: this change may be incomplete.", ...findingLines(lacking, MAX_REPORTED)].join("\n"),
    );
  const trouble = task.diagnostics.find(({ code }) => /^check_(?!incomplete)/.test(code));
  if (trouble && task.changedFiles > 0) report(printable(`Firstread: ${trouble.message}`));
};
