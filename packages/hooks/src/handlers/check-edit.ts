import type { Finding } from "@firstread/contracts";
import { findingLines } from "@firstread/report/internal";
import type { Handler } from "../context.js";
import { noteRemark } from "../speaking/remark.js";
import { checkTask, isFirstTime } from "./check-task.js";

const MAX_SHOWN = 3;
const HEADING = "Firstread checked this edit:";

/** A rename is one piece of news, however many uses are left at each step. A rule is news in each file. */
const newsOf = ({ kind, subject, path }: Finding): string =>
  `finding ${kind} ${subject} ${kind === "rule" ? path : ""}`;

/** Tells the model, once, of what its edit surely broke. */
export const checkEdit: Handler = async (context) => {
  const { event, use, env, room, relativePath } = context;
  if (event.kind !== "tool" || event.call.failed || room() === 0 || env.FIRSTREAD_CHECK === "off") return;
  const edited = (use?.edits ?? []).flatMap(({ path }) => relativePath(path) ?? []);
  const task = edited.length > 0 ? await checkTask(context, edited) : undefined;
  if (!task) return;
  const { findings } = task;
  const news = new Set([...new Set(findings.map(newsOf))].filter((key) => isFirstTime(context, task, key)));
  const lines = findingLines(
    findings.filter((each) => news.has(newsOf(each))),
    MAX_SHOWN,
  );
  const text = [HEADING, ...lines].join("\n");
  if (lines.length > 0 && context.tell(text)) noteRemark(context, "edit", text);
};
