import {
  type ContextCandidate,
  type Plan,
  type TargetFile,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { columns } from "../listing/columns.js";
import type { Item, Listing, RenderOptions, Section, Span } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import { DEFAULT_WIDTH, textLines } from "../listing/text.js";
import {
  because,
  candidateItem,
  commandItem,
  emptySummary,
  lineSpan,
  testItem,
  warningsSection,
} from "./parts.js";
import { gistOf, isRequired } from "./plan-gist.js";
import { summaryListing } from "./render-navigation.js";
import { ruleItem } from "./rule-item.js";

/** How many entries of each list are shown; for targets and `testCases`, how many in detail. */
interface Detail {
  targets: number;
  tests: number;
  testCases: number;
  docs: number;
  neighbors: number;
  companions: number;
  commands: number;
}

const SCREEN_LINES = 40;
const ALL = Number.POSITIVE_INFINITY;
const FULL: Detail = {
  targets: ALL,
  tests: ALL,
  testCases: ALL,
  docs: ALL,
  neighbors: ALL,
  companions: ALL,
  commands: ALL,
};
/** Tried in order until one fits a screen. Every likely target, rule and risk is always shown. */
const SCREEN_DETAILS: Detail[] = [
  { targets: 5, tests: 5, testCases: 2, docs: 3, neighbors: 3, companions: 6, commands: 4 },
  { targets: 3, tests: 4, testCases: 1, docs: 2, neighbors: 2, companions: 5, commands: 3 },
  { targets: 3, tests: 3, testCases: 1, docs: 2, neighbors: 1, companions: 4, commands: 2 },
  { targets: 3, tests: 2, testCases: 1, docs: 1, neighbors: 1, companions: 3, commands: 2 },
];
const LEAST: Detail = {
  targets: 2,
  tests: 2,
  testCases: 0,
  docs: 1,
  neighbors: 1,
  companions: 2,
  commands: 2,
};

const NO_MATCH_ADVICE =
  "It helps to name a file, function or class as the code spells it (usually in English), to quote an " +
  "error message or a stack trace, or to pass a path to start from.";

function percent(probability: number): string {
  const rounded = Math.round(probability * 100);
  return rounded < 1 ? "<1%" : `${rounded}%`;
}

function scoreLines({ scores }: TargetFile): Span[][] {
  if (!scores) return [];
  const terms = Object.entries(scores)
    .filter(([, score]) => score !== 0)
    .sort(([, first], [, second]) => second - first)
    .map(([signal, score]) => `${signal}=${score.toFixed(2)}`);
  return [[`scores: ${terms.join(" ")}`]];
}

function targetItem(target: TargetFile, isDetailed: boolean): Item {
  const { path, confidence, reasons, symbols } = target;
  const line: Span[] = [{ literal: path }, ...(isRequired(target) ? [] : [`(${percent(confidence)})`])];
  if (!isDetailed) return { line: [...line, because(reasons)], details: scoreLines(target) };
  const definitions = symbols.map((symbol) => `${symbol.name}:${lineSpan(symbol)}`).join(", ");
  return {
    line: [...line, { aside: definitions }],
    details: [...(reasons.length > 0 ? [[because(reasons)]] : []), ...scoreLines(target)],
  };
}

function firstOf(title: string, items: Item[], count: number): Section {
  return { title, items: items.slice(0, count), omitted: Math.max(0, items.length - count) };
}

function summarize({ taskType, confidence, targetFiles, diagnostics }: Plan): Span[][] {
  const [first] = targetFiles;
  if (!first)
    return emptySummary(diagnostics, [["Nothing in the repository matches this task."], [NO_MATCH_ADVICE]]);
  const type = `Task type: ${taskType.replace("_", " ")}.`;
  return [[isRequired(first) ? type : `${type} Confidence in the first file: ${percent(confidence)}.`]];
}

/** A card's paths are shown unless its text has them already. */
function cardItem({ text, paths }: Plan["memory"][number]): Item {
  const unnamed = paths.filter((path) => !text.includes(path)).slice(0, 3);
  return { line: [text, ...unnamed.map((literal) => ({ literal }))] };
}

function planListing(plan: Plan, detail: Detail, omittedTargets = 0): Listing {
  const targets = plan.targetFiles.map((target, rank) => targetItem(target, rank < detail.targets));
  const tests = plan.relatedTests.map((test, rank) =>
    rank < detail.testCases ? testItem(test) : candidateItem(test),
  );
  const rules = plan.rules.map((rule) => ruleItem(rule, rule.tier === "critical" ? ["Critical:"] : []));
  const commands = plan.commands.map((command) => commandItem(command, detail === FULL));
  const knowsPrecedent = ({ reasons }: ContextCandidate): boolean => reasons[0]?.signal === "like";
  const companions = plan.companions.filter((each) => !knowsPrecedent(each)).map(candidateItem);
  const overview = plan.overview && summaryListing(plan.overview);
  // The summary says this one.
  const risks = plan.risks.filter(({ code }) => code !== "no_match");
  return {
    summary: overview?.summary ?? summarize(plan),
    sections: [
      ...(overview?.sections ?? []),
      { title: "Read first", marker: "number", items: targets, omitted: omittedTargets },
      {
        title: "Places that know the existing one",
        marker: "checkbox",
        items: plan.companions.filter(knowsPrecedent).map(candidateItem),
      },
      { title: "Rules", items: rules },
      { title: "Remembered", items: plan.memory.map(cardItem) },
      firstOf("Related tests", tests, detail.tests),
      firstOf("Docs", plan.docs.map(candidateItem), detail.docs),
      firstOf("Nearby code", plan.neighbors.map(candidateItem), detail.neighbors),
      { ...firstOf("May need to change too", companions, detail.companions), marker: "checkbox" },
      firstOf("Validate", commands, detail.commands),
      { title: "Risks", items: risks.map(({ message }) => ({ line: [message] })) },
      warningsSection(plan.diagnostics),
    ],
  };
}

/** Renders a plan. Markdown holds all of it; text fits one screen and counts what it leaves out. */
export function renderPlan(plan: Plan, options: RenderOptions = {}): string {
  warnOfUnknownOptions("renderPlan", options, RENDER_OPTIONS);
  if (options.format === "markdown") return listingText(planListing(plan, FULL), options);
  const { width = DEFAULT_WIDTH } = options;
  const gist = gistOf(plan, options.allTargets ?? plan.targetFiles.some(({ scores }) => scores));
  const listing = (detail: Detail) =>
    planListing(gist, detail, plan.targetFiles.length - gist.targetFiles.length);
  // A long command is never cut, so the terminal folds it over several rows.
  const rows = (detail: Detail) =>
    textLines(listing(detail), { width }).reduce(
      (total, line) => total + Math.max(1, Math.ceil(columns(line) / width)),
      0,
    );
  const detail = SCREEN_DETAILS.find((candidate) => rows(candidate) <= SCREEN_LINES) ?? LEAST;
  return listingText(listing(detail), options);
}
