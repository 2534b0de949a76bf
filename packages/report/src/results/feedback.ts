import type { Listing } from "../listing/listing.js";
import { counted } from "./parts.js";

interface Share {
  count: number;
  total: number;
  value: number | null;
}

interface FeedbackFigures
  extends Record<"precision" | "editRecall" | "hitAt1" | "validationCoverage", Share> {
  signal: boolean;
  tasks: number;
  outcomes: Record<"passed" | "failed" | "unknown", number>;
  missed: readonly { path: string; tasks: number }[];
}

/** What was suggested, against what was used. */
export function feedbackListing(result: FeedbackFigures): Listing {
  const { passed, failed, unknown } = result.outcomes;
  const figure = (name: string, { count, total, value }: Share, meaning: string) => ({
    line: [
      `${name}:`,
      value === null ? "nothing to count" : `${Math.round(value * 100)}% (${count} of ${total} ${meaning})`,
    ],
  });
  const figures = [
    figure("Precision", result.precision, "suggested files were read or edited"),
    figure("Edit recall", result.editRecall, "edited files had been suggested"),
    figure("Hit@1", result.hitAt1, "tasks edited the first suggestion"),
    figure("Validation coverage", result.validationCoverage, "tasks ran a suggested check"),
  ];
  const missed = result.missed.map(({ path, tasks }) => ({
    line: [{ literal: path }, `in ${counted(tasks, "task")}`],
  }));
  return {
    summary: [
      [`${counted(result.tasks, "task")}: ${passed} passed, ${failed} failed, ${unknown} unknown.`],
      [`The ranking signal is ${result.signal ? "on" : "off"}.`],
    ],
    sections: [
      { title: "Suggestions against use", items: figures },
      { title: "Edited but not suggested", items: missed },
    ],
  };
}
