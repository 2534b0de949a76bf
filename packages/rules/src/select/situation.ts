import type { TaskType } from "@firstread/contracts";
import { classifyPath, redactSecrets } from "@firstread/inventory";
import { analyzeTask } from "@firstread/retrieval";
import { familyOf, languagesIn } from "../mentions.js";
import type { RuleQuery } from "./query.js";
import { kinOf, termsOf } from "./terms.js";
import { FIELDS } from "./topics.js";

/** A task and its files, as selection sees them. Weights run from 0 to 1. */
export interface Situation {
  type: TaskType;
  files: { path: string; weight: number }[];
  taskTerms: Map<string, number>;
  /** Each term of the task as it was written. */
  spelling(term: string): string;
  pathTerms: Map<string, number>;
  fields: Map<string, number>;
  languages: Set<string>;
  /** How likely it is that code changes, as opposed to docs or settings alone. */
  codeWeight: number;
}

const MAX_BODY_LENGTH = 4000;
/** A body with more terms than this matches many rules by chance, so each term counts for less. */
const SHORT_BODY_TERMS = 20;
const KIN_WEIGHT = 0.5;
/** By distance from the file's name. The top of a path says little, since most files share it. */
const PATH_WEIGHTS = [1, 1, 0.6, 0.3];

/** A task that only hands finished work in changes no code, whatever files a plan finds for it. */
const HANDING_IN =
  /^\W*(?:commit|push|reply|respond|(?:open|create|write|draft|submit|prepare) (?:an? |the )?(?:pull request|PR|commit))\b/i;

function keepBest(weights: Map<string, number>, key: string, weight: number): void {
  weights.set(key, Math.max(weights.get(key) ?? 0, weight));
}

/** Reads a query once for all rules. */
export function situationOf({ task, taskType, files: given = [] }: RuleQuery): Situation {
  const files = given.map((file) => (typeof file === "string" ? { path: file, weight: 1 } : file));
  // Reasons quote single words of the task, in which no pattern could recognise a secret any more.
  const text = redactSecrets(task).replaceAll("[REDACTED]", " ").trim().slice(0, MAX_BODY_LENGTH);
  const title = (text.split("\n", 1)[0] ?? "").slice(0, 300);
  const bodyTerms = termsOf(text.slice(title.length));
  const bodyWeight = 0.6 * Math.min(1, Math.sqrt(SHORT_BODY_TERMS / (bodyTerms.length || 1)));
  const taskTerms = new Map([
    ...bodyTerms.map((term) => [term, bodyWeight] as const),
    ...termsOf(title).map((term) => [term, 1] as const),
  ]);

  for (const term of termsOf(title)) for (const other of kinOf(term)) keepBest(taskTerms, other, KIN_WEIGHT);

  const pathTerms = new Map<string, number>();
  const fields = new Map<string, number>();
  const languages = new Set(languagesIn(title));
  let codeWeight = files.length === 0 ? 1 : 0;
  for (const { path, weight } of files) {
    const names = path
      .replace(/\.\w+$/, "")
      .split("/")
      .reverse();
    for (const [at, share] of PATH_WEIGHTS.entries())
      for (const term of termsOf(names[at] ?? "")) keepBest(pathTerms, term, weight * share);
    for (const field of FIELDS) if (field.files?.test(path)) keepBest(fields, field.name, weight);
    const family = familyOf(path);
    if (family) languages.add(family);
    if (!["docs", "config"].includes(classifyPath(path).role)) codeWeight = Math.max(codeWeight, weight);
  }
  for (const { name, words } of FIELDS) {
    if (words.test(text)) keepBest(fields, name, words.test(title) ? 1 : bodyWeight);
  }
  if (HANDING_IN.test(title)) codeWeight *= 0.3;
  const spelling = (term: string): string =>
    `${text} ${files.map(({ path }) => path).join(" ")}`
      .split(/[^\w\u0080-\uffff]+/)
      .find((word) => termsOf(word).some((own) => own === term || kinOf(own).includes(term))) ?? term;
  return {
    type: taskType ?? analyzeTask(text).type,
    files,
    taskTerms,
    spelling,
    pathTerms,
    fields,
    languages,
    codeWeight,
  };
}
