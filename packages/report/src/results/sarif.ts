import type { CheckResult, FindingKind } from "@firstread/contracts";
import { hintOf, otherLinesOf } from "./finding-parts.js";

const RULES: Record<FindingKind, string> = {
  reference: "A use of something that is gone, has changed or exists nowhere",
  unused: "An addition that nothing uses",
  sibling: "A place that lists the neighbours of an addition, and lacks it",
  companion: "A file that should have changed too",
  rule: "A breach of a project rule",
  test: "Tests that did not run, or failed",
};

function locationOf(path: string, line?: number): object {
  const uri = path
    .split("/")
    .map((part) => encodeURIComponent(part.replace(/\p{Cs}/gu, "\uFFFD")))
    .join("/");
  return {
    physicalLocation: {
      artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
      ...(line && { region: { startLine: line } }),
    },
  };
}

/** In a message, brackets would make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({
  text: text.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&"),
});

/** Renders findings as a SARIF 2.1.0 log, for code scanning. A certain finding is an error, and a likely one a warning. */
export function renderSarif({ findings, diagnostics }: CheckResult, toolVersion?: string): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const results = findings.map((finding) => {
    const { kind, certainty, path, line, otherLines = [], message, expectedIn, subject } = finding;
    const [hint, others] = [hintOf(finding), otherLinesOf(finding)];
    const sentences = [message, others && `Also on ${others}.`, hint && `Probably in ${hint}.`];
    const related = [
      ...(expectedIn ? [locationOf(expectedIn)] : []),
      ...otherLines.map((each) => locationOf(path, each)),
    ];
    return {
      ruleId: kind,
      level: certainty === "certain" ? "error" : "warning",
      message: plain(sentences.filter(Boolean).join(" ")),
      locations: [locationOf(path, line)],
      ...(related.length > 0 && { relatedLocations: related }),
      partialFingerprints: { "subject/v1": `${path}:${subject}` },
    };
  });
  const toolExecutionNotifications = diagnostics.map(({ severity, message }) => ({
    level: severity === "info" ? "note" : severity,
    message: plain(message),
  }));
  const run = {
    tool: { driver: { name: "Firstread", version: toolVersion, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results,
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
