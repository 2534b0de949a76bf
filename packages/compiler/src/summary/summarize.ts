import {
  type FileId,
  listAt,
  type RepoIndex,
  type RepoSummary,
  routeSegments,
  type ValidationCommand,
} from "@firstread/contracts";
import { type KeyPlace, openKeys } from "@firstread/graph";
import { suggestCommands } from "@firstread/validation";
import { pathOf } from "../queries/find-paths.js";
import { unparsedLanguages } from "../queries/unparsed.js";
import { findRunCommands } from "./run-commands.js";
import { findStack, isAside } from "./stack.js";

/** Indented JSON is the longest rendering, and has about 3.5 bytes to a token. */
const MAX_BYTES = 4600;
const LONGEST_LIST = 14;
const MAX_DESCRIPTION = 240;
const ENTRY_POINT =
  /(?:^|\/)(?:(?:[mM]ain|__main__|manage|[wa]sgi|server|cli|application|Program|\w*Application|MainActivity|\w+App)\.(?:go|rs|py|dart|swift|kt|java|cs|ex|rb|c|cpp|zig|[jt]sx?)|config\/routes\.rb|routes\/web\.php|router\.ex|app\/(?:layout|root)\.[jt]sx|src\/(?:index\.[jt]sx?|lib\.rs))$/;

function countBy(names: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** The README at the root, if there is one. */
export function findReadme(index: RepoIndex): FileId | undefined {
  const file = index.files.findIndex(({ path }) => /^readme(?:\.(?:md|rst|txt|adoc))?$/i.test(path));
  return file < 0 ? undefined : file;
}

/** The README's first paragraph that is a sentence, and not badges, links or a notice. */
function describe(index: RepoIndex): string | undefined {
  const paragraphs = (index.readText(findReadme(index) ?? -1) ?? "")
    .slice(0, 8000)
    .replace(
      /```[\s\S]*?```|<!--[\s\S]*?-->|!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|^\s*(?:[#>|]|\[[^\]]+\]:|\.\. |[=-]{3}).*/gm,
      "",
    )
    .split(/\n\s*\n/)
    .filter(
      (text) =>
        text
          .replace(/\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|<a[\s\S]*?<\/a>|<[^>]*>/g, "")
          .match(/\p{L}{2,}/gu)?.[5],
    );
  const text = paragraphs[0]
    ?.replace(/\[([^\]]*)\]\([^)]*\)|<[^>]*>|\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  return text && text.length > MAX_DESCRIPTION
    ? `${text.slice(0, MAX_DESCRIPTION).replace(/ \S*$/, "")}…`
    : text;
}

/** Goes down into a folder for as long as it holds over a third of the source. */
function foldersOf(paths: readonly string[], prefix = "", total = paths.length): [string, number][] {
  const inside = paths.filter((path) => path.startsWith(prefix) && path.includes("/", prefix.length));
  return countBy(inside.map((path) => path.slice(0, path.indexOf("/", prefix.length) + 1)))
    .flatMap(([folder, count]): [string, number][] => {
      const inner = count > total / 3 ? foldersOf(inside, folder, total) : [];
      return inner.reduce((sum, [, own]) => sum + own, 0) > count / 2
        ? inner
        : [[folder.slice(0, -1), count]];
    })
    .sort((a, b) => b[1] - a[1]);
}

/** One route of each area first, the largest areas leading, so that a short list still shows the whole. */
function spreadRoutes(routes: readonly KeyPlace[]): KeyPlace[] {
  const areaOf = ({ key }: KeyPlace): string =>
    routeSegments(key.name).find((segment) => !/^(?:api|v\d+|\*)$/.test(segment)) ?? "";
  const shortestFirst = routes.toSorted(
    (a, b) => routeSegments(a.key.name).length - routeSegments(b.key.name).length,
  );
  const leaders = countBy(routes.map(areaOf)).flatMap(
    ([area]) => shortestFirst.find((route) => areaOf(route) === area) ?? [],
  );
  return [...new Set([...leaders, ...shortestFirst])];
}

/** The test command of each of the largest bodies of code. */
async function testCommands(index: RepoIndex, source: readonly FileId[]): Promise<ValidationCommand[]> {
  const groupOf = (file: FileId): string => `${index.files[file]?.package} ${index.files[file]?.language}`;
  const commands = new Map<string, ValidationCommand>();
  for (const [group] of countBy(source.map(groupOf)).slice(0, 4)) {
    const path = pathOf(index, source.find((file) => groupOf(file) === group) ?? 0);
    for (const found of (await suggestCommands(index, { targets: [path], tests: [] })).commands) {
      // These would name the one file that stands for its package.
      const command = found.command.replace(/^go test .*/, "go test ./...");
      if (/^Runs the package|^Declared|firstread\.json/.test(found.reason))
        commands.set(`${found.cwd} ${command}`, { command, cwd: found.cwd, reason: "Tests it" });
    }
  }
  return [...commands.values()];
}

/** Says what a repository is. */
export async function summarize(index: RepoIndex): Promise<RepoSummary> {
  const own = index.files.flatMap(({ role, path }, file) =>
    role !== "test" && role !== "docs" && !isAside(path) ? file : [],
  );
  const source = own.filter((file) => index.files[file]?.role === "source");
  const keys = openKeys(index);
  const declared = own.flatMap((file) =>
    keys.keysOf(file).flatMap((key) => (key.declares ? { file, key } : [])),
  );
  const inSpace = (space: string): KeyPlace[] => declared.filter(({ key }) => key.space === space);
  const users = ({ file }: KeyPlace): number => listAt(index.graph.importedBy, file).length;
  // A model that names its table declares both.
  const models = inSpace("model")
    .filter(({ key }) => key.name !== "ApplicationRecord")
    .filter(
      ({ file, key }, at, all) =>
        !(
          /^[a-z]/.test(key.name) &&
          all[at - 1]?.file === file &&
          /^[A-Z]/.test(all[at - 1]?.key.name ?? "")
        ),
    );
  const tables = [...new Map(inSpace("table").map((table) => [table.key.name, table])).values()];
  const depth = (path: string): number => path.split("/").length;
  const languages = countBy(source.map((file) => index.files[file]?.language ?? ""));
  const [run, tests] = [findRunCommands(index), await testCommands(index, source)];
  const lists = {
    languages: languages.map(([name, files]) => ({ name, files })),
    packages: countBy(source.map((file) => index.files[file]?.package ?? ".")).map(([path, files]) => ({
      path,
      files,
    })),
    folders: foldersOf(source.map((file) => pathOf(index, file))).map(([path, files]) => ({ path, files })),
    entryPoints: own
      .map((file) => pathOf(index, file))
      .filter((path) => ENTRY_POINT.test(path))
      .sort((a, b) => depth(a) - depth(b)),
    routes: spreadRoutes(inSpace("route")).map(({ file, key }) => ({
      route: key.name,
      path: pathOf(index, file),
      line: key.line,
    })),
    models: (models.length > 0 ? models : tables)
      .sort((a, b) => users(b) - users(a))
      .map(({ file, key }) => ({ name: key.name, path: pathOf(index, file) })),
    commands: [...run.slice(0, 2), ...tests, ...run.slice(2)],
  };
  const major = new Set(languages.filter(([, count]) => count >= source.length / 20).map(([name]) => name));
  const unparsed = unparsedLanguages(
    index,
    source.filter((file) => major.has(index.files[file]?.language ?? "")),
  );
  const description = describe(index);
  const fixed = {
    schemaVersion: 1 as const,
    ...(description && { description }),
    files: index.files.length,
    stack: findStack(index).slice(0, LONGEST_LIST),
  };
  const diagnostics = [...index.diagnostics, ...unparsed].map((each) => ({
    ...each,
    paths: each.paths.slice(0, 2),
  }));

  for (let most = LONGEST_LIST; ; most--) {
    const omitted = {} as RepoSummary["omitted"];
    const cut = <Name extends keyof typeof lists>(name: Name, share = 1): (typeof lists)[Name] => {
      const kept = lists[name].slice(0, Math.ceil(most * share)) as (typeof lists)[Name];
      omitted[name] = lists[name].length - kept.length;
      return kept;
    };
    const summary = {
      ...fixed,
      languages: cut("languages", 0.4),
      packages: cut("packages", 0.6),
      folders: cut("folders"),
      entryPoints: cut("entryPoints", 0.5),
      routes: cut("routes"),
      models: cut("models"),
      commands: cut("commands", 0.5),
      omitted,
      diagnostics,
    };
    if (most === 0 || Buffer.byteLength(JSON.stringify(summary, null, 2)) <= MAX_BYTES) return summary;
  }
}
