import { type Diagnostic, type FileId, PARSED_LANGUAGES, type RepoIndex } from "@firstread/contracts";

const PARSED: ReadonlySet<string> = new Set(PARSED_LANGUAGES);
const MAX_PATHS = 20;

/** Says so if any of the files that matter to an answer is code in a language that has no parser. */
export function unparsedLanguages(index: RepoIndex, files: Iterable<FileId>): Diagnostic[] {
  const unparsed = [...new Set(files)]
    .flatMap((file) => index.files[file] ?? [])
    .filter(({ role, language }) => role === "source" && language !== "text" && !PARSED.has(language));
  if (unparsed.length === 0) return [];
  const languages = [...new Set(unparsed.map(({ language }) => language))].sort().join(", ");
  return [
    {
      code: "language_not_parsed",
      severity: "warning",
      message: `There is no parser for ${languages}, so such files are matched by their words alone, without definitions or imports.`,
      paths: unparsed.slice(0, MAX_PATHS).map(({ path }) => path),
    },
  ];
}
