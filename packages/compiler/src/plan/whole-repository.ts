import type { RepoIndex, RepoSummary } from "@firstread/contracts";
import type { Boost } from "@firstread/retrieval";
import { findReadme } from "../summary/summarize.js";

const SUBJECT =
  /\b(?:repo(?:sitory)?|code ?base|project|app(?:lication)?|architecture|overview|tour|monorepo|stack)\b/i;
const GENERAL_WORDS = new Set(
  (
    "a about an and app application architecture are around at base big brief built can code codebase could describe " +
    "do does entire explain for general give go have help here high how i in into is it its laid layout level lay " +
    "look m main me monorepo my new of on organisation organised organization organized our out overall overview " +
    "parts picture please project put quick repo repository run s set should show stack start structure structured " +
    "summarise summarize summary tech technologies tell test the this through to together tour understand up use " +
    "used walk what where which whole with work works you"
  ).split(" "),
);

/** Whether a task asks about the repository as a whole, and names nothing in it. */
export function isAboutWholeRepository(task: string): boolean {
  const words = task.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];
  const isQuestion = !/^(?:please )?(?:run|test|start|set|use)\b/i.test(task);
  return isQuestion && SUBJECT.test(task) && words.every((word) => GENERAL_WORDS.has(word));
}

/** The files to read first for such a question: the README, then where the program starts. */
export function startingPoints(index: RepoIndex, { entryPoints }: RepoSummary): Boost[] {
  const readme = findReadme(index);
  const entries = entryPoints.flatMap((path) => index.fileId(path) ?? []);
  return [...(readme === undefined ? [] : [readme]), ...entries].slice(0, 5).map((file, rank) => ({
    file,
    signal: "overview",
    amount: file === readme ? 30 : 20 - rank,
    text: file === readme ? "describes the project" : "an entry point",
  }));
}
