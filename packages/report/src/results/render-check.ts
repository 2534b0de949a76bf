import {
  type CheckResult,
  type CheckStatus,
  type ChecksDraft,
  type ChecksResult,
  type Finding,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { printable } from "../escape.js";
import type { Item, RenderOptions, Section } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import { hintOf, otherLinesOf } from "./finding-parts.js";
import { counted, warningsSection } from "./parts.js";

const LONGEST_RULE = 200;
const NO_FILE = "There is no firstread.checks.yml. `firstread checks draft` proposes one.";

const placeOf = ({ path, line }: { path: string; line: number }): string => `${path}:${line}`;

function shortened(text: string): string {
  const [first = ""] = text.split("\n");
  return first.length > LONGEST_RULE ? `${first.slice(0, LONGEST_RULE)}...` : first;
}

function findingItem(finding: Finding): Item {
  const { kind, message } = finding;
  const [hint, others] = [hintOf(finding), otherLinesOf(finding)];
  return {
    line: [{ literal: placeOf(finding) }, { aside: kind }],
    details: [
      [message],
      ...(others ? [[`Also on ${others}.`]] : []),
      ...(hint ? [["Probably in", { literal: hint }]] : []),
    ],
  };
}

/** Renders what checking a change found, the certain findings first. */
export function renderCheck(
  { changedFiles, findings, diagnostics }: CheckResult,
  options: RenderOptions = {},
): string {
  warnOfUnknownOptions("renderCheck", options, RENDER_OPTIONS);
  const section = (title: string): Section => ({
    title,
    items: findings.filter(({ certainty }) => certainty === title.toLowerCase()).map(findingItem),
  });
  const [certain, likely] = [section("Certain"), section("Likely")];
  const found =
    findings.length === 0
      ? "Found nothing missing or broken."
      : `Findings: ${certain.items.length} certain, ${likely.items.length} likely.`;
  const summary =
    changedFiles === 0
      ? (diagnostics.find(({ code }) => code === "nothing_staged")?.message ??
        "Nothing has changed. To check commits, give a base from before them, such as main.")
      : `${counted(changedFiles, "file")} changed. ${found}`;
  return listingText(
    { summary: [[summary]], sections: [certain, likely, warningsSection(diagnostics)] },
    options,
  );
}

function placesOf(finding: Finding): string {
  const others = otherLinesOf(finding);
  return others ? `${placeOf(finding)} (also ${others})` : placeOf(finding);
}

/** Findings as a few lines for a model or a user. Those that say the same are told once, with their places. */
export function findingLines(findings: readonly Finding[], most: number): string[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings)
    groups.set(finding.message, [...(groups.get(finding.message) ?? []), finding]);
  const lines = [...groups].slice(0, most).map(([message, all]) => {
    const places =
      all.slice(0, 5).map(placesOf).join(", ") + (all.length > 5 ? ` and ${all.length - 5} more` : "");
    const hint = all[0] && hintOf(all[0]);
    return printable(`- ${places}: ${message}${hint ? ` Probably in ${hint}.` : ""}`);
  });
  return groups.size > most
    ? [...lines, `- And ${groups.size - most} more; \`firstread check\` lists them.`]
    : lines;
}

/** What a check's author should look at: one that fires on today's code, or that no file is subject to. */
function hitsPhrase({ hits, kind }: CheckStatus): string | undefined {
  if (!hits || kind === "neverRun") return undefined;
  const { total, filesRead, filesInScope, places } = hits;
  if (filesInScope === 0) return "No file matches its paths.";
  if (total === 0) return undefined;
  return `Fires ${counted(total, "time")} in ${counted(filesRead, "file")}, as at ${places.map(placeOf).join(", ")}.`;
}

function checkItem(check: CheckStatus): Item {
  const { id, line, kind, rule, state, problems } = check;
  const hits = hitsPhrase(check);
  const facts = [kind, `line ${line}`, rule && `for ${placeOf(rule)}`, state !== "ok" && state];
  return {
    line: [{ literal: id || "(no id)" }, { aside: facts.filter(Boolean).join(", ") }],
    details: [...problems, ...(hits ? [hits] : [])].map((each) => [each]),
  };
}

/** Renders a repository's checks, those that do not count first. Counted ones with nothing to remark on are left out. */
export function renderChecks(
  { file, checks, diagnostics }: ChecksResult,
  options: RenderOptions = {},
): string {
  warnOfUnknownOptions("renderChecks", options, RENDER_OPTIONS);
  const [sound, unsound] = [
    checks.filter(({ state }) => state === "ok"),
    checks.filter(({ state }) => state !== "ok"),
  ];
  const shown = sound.filter((check) => !check.hits || hitsPhrase(check));
  const quiet =
    shown.length < sound.length
      ? ` ${sound.length - shown.length} of them found nothing in the code as it stands.`
      : "";
  const summary = file
    ? `${sound.length} of ${counted(checks.length, "check")} in ${file} passed their examples.${quiet}`
    : NO_FILE;
  const sections = [
    { title: "Not run", items: unsound.map(checkItem) },
    { title: "In force", items: shown.map(checkItem) },
    warningsSection(diagnostics),
  ];
  return listingText({ summary: [[summary]], sections }, options);
}

/** Renders a draft as YAML, with the rules that are left as comments, so that it can be saved as it is. */
export function renderChecksDraft({ yaml, hasFile, proposed, left }: ChecksDraft): string {
  const comments = [
    `Proposed ${counted(proposed, "check")}${hasFile ? " to add to" : " for"} firstread.checks.yml.`,
    ...(left.length > 0
      ? [
          `Left without one: ${counted(left.length, "rule")}. The MCP prompt write_checks has your agent write those.`,
        ]
      : []),
    ...left.map((rule) => `  ${placeOf(rule)} ${shortened(rule.text)}`),
  ];
  return [...yaml.split("\n"), ...comments.map((text) => `# ${text}`), ""].map(printable).join("\n");
}
