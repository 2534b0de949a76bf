import type { FeedbackReport } from "../runs/feedback.js";
import { interval, points } from "./figures.js";

/** A replay with feedback, as a Markdown table. */
export function feedbackMarkdown({ repos, overall, lifts }: FeedbackReport): string {
  const lines = [...repos, overall].map(({ difference, ...row }) => {
    const change = difference ? `${points(difference.value)} (${interval(difference)})` : "-";
    return `| ${[row.name, row.tasks, points(row.without), points(row.with), row.gained, row.lost, change].join(" | ")} |`;
  });
  return [
    "| Repository | Tasks | Hit@1 without | Hit@1 with | Gained | Lost | Difference (95% interval) |",
    "| --- | --: | --: | --: | --: | --: | --: |",
    ...lines,
    `\n${lifts ? "Feedback lifts Hit@1." : "No lift is shown: the interval does not lie above zero."}\n`,
  ].join("\n");
}
