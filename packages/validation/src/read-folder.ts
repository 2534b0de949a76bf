import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type FileFacts, type FileId, InputError } from "@firstread/contracts";
import { readSettings, readSourceText, resolveRoot, scanFiles } from "@firstread/inventory";
import { loadExtractor } from "@firstread/syntax";
import type { CommandSource } from "./project.js";
import { type Suggestions, suggestCommands } from "./suggest-commands.js";

/** Lists a folder's files, and parses a test only when it is asked about. */
export async function readTestSource(root: string, tests: readonly string[]): Promise<CommandSource> {
  const { files, skipped } = await scanFiles(root);
  const ids = new Map(files.map(({ path }, id) => [path, id]));
  const readText = (id: FileId): string | undefined =>
    files[id] && readSourceText(join(root, files[id].path), files[id].path)?.text;
  const languages = files
    .filter(({ path, role }) => role === "test" || tests.includes(path))
    .map(({ language }) => language);
  const extractors = new Map(
    await Promise.all(
      [...new Set(languages)].map(async (name) => [name, await loadExtractor(name)] as const),
    ),
  );
  const parsed = new Map<FileId, FileFacts | undefined>();
  const facts = (id: FileId): FileFacts | undefined => {
    if (!parsed.has(id)) parsed.set(id, extractors.get(files[id]?.language ?? "")?.(readText(id) ?? ""));
    return parsed.get(id);
  };
  const settings = await readSettings(root);
  return {
    files,
    skipped,
    settings,
    fileId: (path) => ids.get(path),
    readText,
    facts,
  };
}

/**
 * The commands that run test files of the project in a folder, then its type check and linter. Paths are
 * relative to the folder, or absolute. A file that no command runs is named in a diagnostic.
 */
export async function commandsForTests(folder: string, tests: readonly string[]): Promise<Suggestions> {
  const root = resolveRoot(folder);
  const paths = tests.map((test) =>
    relative(isAbsolute(test) ? resolve(folder) : root, resolve(root, test)).replaceAll(sep, "/"),
  );
  const source = await readTestSource(root, paths);
  const missing = paths.find((path) => source.fileId(path) === undefined);
  if (missing !== undefined) {
    throw new InputError(
      "path_not_found",
      `${missing} is not a file of the project in ${root}, or is ignored. Give its path from that folder.`,
    );
  }
  return suggestCommands(source, { tests: paths.map((path) => ({ path })), everyTest: true });
}
