import type { FileId } from "@firstread/contracts";
import { folders, moduleNames } from "../match/by-path.js";
import { baseName } from "../match/corpus.js";
import { remembered } from "../remember.js";
import { tokenizePath } from "../text/tokenize.js";
import { type DirectSignal, nameCoverage, PART_TRUST, pathOf, quoted, Tally } from "./shared.js";

/** The terms of a file's or a folder's name. */
const termsOf = remembered((name: string) => tokenizePath(`${name}/`), 20_000);

/** The task's words in the file's path, and how much of the file's own name the task spells. */
export const pathSignal: DirectSignal = ({ index, paths, query, words }) => {
  const weightsByTerm = new Map(query.words.map(({ term, weights }) => [term, weights]));
  const rarities = new Map(words.terms.map(({ term, rarity }) => [term.term, rarity]));
  const titleCoverage = remembered((name: string): number =>
    nameCoverage(termsOf(name).map((term) => Math.min(1, weightsByTerm.get(term)?.[1] ?? 0))),
  );
  const [nameOf, folderOf] = [moduleNames(index), folders(index)];
  const wholeName = (file: FileId): number => {
    const whole = termsOf(nameOf(file)).at(-1) ?? "";
    return (weightsByTerm.get(whole)?.[0] ?? 0) * (rarities.get(whole) ?? 5);
  };
  const pathRarities = new Map(
    paths.matches.map(({ term, lists }) => [term.term, Math.log(index.files.length / lists.length)]),
  );
  const folderInTitle = remembered((path: string): number =>
    path.split("/").reduce((best, folder) => {
      const whole = termsOf(folder).at(-1) ?? "";
      return Math.max(best, (weightsByTerm.get(whole)?.[1] ?? 0) * (pathRarities.get(whole) ?? 0));
    }, 0),
  );
  // In a monorepo, sibling packages hold near copies, and only the package's name tells them apart.
  const packageInTitle = (file: FileId): number => {
    const name = baseName(index.files[file]?.package ?? "");
    return titleCoverage(name) >= 0.6 ? Math.log1p(termsOf(name).length) : 0;
  };
  const explain = (file: FileId): string => {
    const matched = paths.matches
      .filter(({ lists }) => lists.includes(file))
      .sort((a, b) => a.lists.length - b.lists.length);
    return `path matches ${quoted([...new Set(matched.map(({ term }) => term.written))].slice(0, 2))}`;
  };
  return [
    { name: "path.all", relative: true, value: (file) => paths.all[file] ?? 0, explain },
    { name: "path.title", relative: true, value: (file) => paths.title[file] ?? 0 },
    { name: "path.title_absolute", value: (file) => (paths.title[file] ?? 0) / 10 },
    { name: "path.name_covered_title", value: (file) => titleCoverage(nameOf(file)) },
    { name: "path.whole_name_all", relative: true, value: wholeName },
    { name: "path.folder_in_title", value: (file) => folderInTitle(folderOf(file)) / 5 },
    { name: "path.package_in_title", value: packageInTitle },
  ];
};

/** Files that the task names: by path, by link, as a module, or by their folder. */
export const namedSignal: DirectSignal = ({ index, mentions, analysis }) => {
  const [written, linked, pasted, modules] = [new Tally(), new Tally(), new Tally(), new Tally()];
  for (const { mention, files } of mentions.paths) {
    const tally = mention.isLink ? linked : PART_TRUST[mention.part] > 0.5 ? written : pasted;
    for (const file of files) tally.add(file, 1 / files.length, mention.path);
  }
  for (const { mention, files } of mentions.modules) {
    for (const file of files)
      modules.add(file, PART_TRUST[mention.part] / files.length, mention.segments.join("."));
  }
  // A bare name in a title is often a subject, as in "support setup.py"; a path is where to go.
  const inTitle = new Set(
    mentions.paths.flatMap(({ mention: { part, path }, files }) =>
      part === "title" &&
      files.length === 1 &&
      /\/.*\./.test(path) &&
      `/${pathOf(index, files[0] ?? 0)}`.endsWith(`/${path}`)
        ? files
        : [],
    ),
  );
  const named = analysis.paths.slice(0, 20).map(({ path }) => `/${path.replace(/^\/|\/$/g, "")}/`);
  const folderAround = (file: FileId): string | undefined =>
    named.find((folder) => `/${pathOf(index, file)}`.includes(folder));
  return [
    { name: "named.path", value: written.most, explain: () => "named in the task" },
    {
      name: "named.title",
      value: (file) => Number(inTitle.has(file)),
    },
    { name: "named.link", value: linked.most, explain: () => "linked from the task" },
    { name: "named.pasted", value: pasted.most, explain: () => "named in the task's code or output" },
    {
      name: "named.module",
      value: modules.most,
      explain: modules.explain((name) => `is the module of ${quoted([name])}`),
    },
    {
      name: "named.folder",
      value: (file) => Number(folderAround(file) !== undefined),
      explain: () => "in a folder that the task names",
    },
  ];
};
