import {
  type FileId,
  type FileRole,
  listAt,
  PARSED_LANGUAGES,
  type TaskAnalysis,
} from "@firstread/contracts";
import { byPath } from "../match/by-path.js";
import type { Feature } from "../rank/model.js";
import { tokenize } from "../text/tokenize.js";
import type { DirectSignal } from "./shared.js";

const SIDE_FOLDER =
  /(?:^|\/)[._]?(?:examples?|samples?|demos?|docs?|documentation|website|site|scripts?|tools?|bench(?:marks?|es)?|playground|fixtures?|contrib-examples|deps|third[-_]?party|extern(?:al)?|vendor)\//i;
const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|bundles?|umd)\/|\.(?:min|bundle|umd|esm)\.[cm]?js$/;
const DECLARATION = /\.(?:d\.[cm]?ts|pyi|rbs)$/;
const HEADER = /\.(?:h|hh|hpp|hxx)$/;
const COMPONENT = /\.(?:[jt]sx|vue|svelte|astro)$/;
/** Once it has run, a migration is added to and never edited. */
const MIGRATION = /(?:^|\/)(?:migrations?|migrate)\/(?:[^/]+\/)*[Vv]?\d/;
const BARREL = /(?:^|\/)(?:__init__\.py|index\.[cm]?[jt]sx?|mod\.rs|lib\.rs)$/;

const matching = (pattern: RegExp) => byPath((path) => Number(pattern.test(path)));
const PATH_KINDS = {
  component: matching(COMPONENT),
  migration: matching(MIGRATION),
  buildOutput: matching(BUILD_OUTPUT),
  declaration: matching(DECLARATION),
  header: matching(HEADER),
  barrel: matching(BARREL),
  depth: byPath((path) => path.split("/").length / 5),
  sideFolderTerms: byPath((path) => {
    const folder = SIDE_FOLDER.exec(path)?.[0];
    return folder !== undefined && tokenize(folder);
  }),
};

/** Words that make a role likelier, in a title that does not plainly ask for it. */
const ROLE_HINTS: Partial<Record<FileRole, RegExp>> = {
  test: /\b(?:tests?|specs?|flaky|mocks?|fixtures?)\b/i,
  docs: /\b(?:docs?|documentation|readme|changelog|typos?|guide|tutorial|notes|spelling|wording)\b/i,
  config: /\b(?:ci|workflows?|actions|lint(?:er|ing)?|bump|upgrade|pin|dependenc(?:y|ies)|deps|chore)\b/i,
};

/** The role of the files that the task is about. */
export function wantedRole({ subject }: TaskAnalysis): FileRole {
  return subject ?? "source";
}

/** What kind of file it is, whatever the task says. */
export const kindSignal: DirectSignal = ({ index, corpus, analysis }) => {
  const { passageOffsets } = index.text;
  const [isBarrel, sideFolderTerms] = [PATH_KINDS.barrel(index), PATH_KINDS.sideFolderTerms(index)];
  const definitions = (file: FileId): number =>
    (passageOffsets[file + 1] ?? 0) - (passageOffsets[file] ?? 0) - 1;
  const wanted = wantedRole(analysis);
  const parsed = new Set<string | undefined>(PARSED_LANGUAGES);
  const roleOf = (file: FileId): FileRole | undefined => index.files[file]?.role;
  const title = analysis.parts[0]?.text ?? "";
  const hinted = new Set<string | undefined>(
    Object.entries(ROLE_HINTS).flatMap(([role, hint]) => (hint.test(title) ? role : [])),
  );
  const titleTerms = new Set(tokenize(title));
  // A title that speaks of the examples or the scripts may well mean them.
  const isAside = (file: FileId): boolean => {
    const terms = sideFolderTerms(file);
    return terms && !terms.some((term) => titleTerms.has(term));
  };
  return [
    ...(["test", "docs", "config", "schema", "other"] as const).map(
      (role): Feature => ({
        name: `role.${role}`,
        value: (file) => Number(roleOf(file) === role && role !== wanted),
      }),
    ),
    {
      name: "role.subject",
      value: (file) => Number(wanted !== "source" && roleOf(file) === wanted),
      explain: () => `the task is about ${wanted === "test" ? "tests" : wanted}`,
    },
    { name: "role.hinted", value: (file) => Number(hinted.has(roleOf(file))) },
    { name: "kind.depth", value: PATH_KINDS.depth(index) },
    {
      name: "kind.unparsed",
      value: (file) => Number(roleOf(file) === "source" && !parsed.has(index.files[file]?.language)),
    },
    {
      name: "kind.template",
      value: (file) => Number(/^(?:html|template)$/.test(index.files[file]?.language ?? "")),
    },
    { name: "kind.stylesheet", value: (file) => Number(index.files[file]?.language === "css") },
    { name: "kind.component", value: PATH_KINDS.component(index) },
    { name: "kind.migration", value: PATH_KINDS.migration(index) },
    { name: "kind.side_folder", value: (file) => Number(roleOf(file) === "source" && isAside(file)) },
    { name: "kind.build_output", value: PATH_KINDS.buildOutput(index) },
    { name: "kind.declaration", value: PATH_KINDS.declaration(index) },
    { name: "kind.header", value: PATH_KINDS.header(index) },
    { name: "kind.barrel", value: (file) => (definitions(file) < 3 ? isBarrel(file) : 0) },
    { name: "kind.length", value: (file) => Math.log1p((corpus.fileLengths[file] ?? 0) / 20) / 6 },
    {
      name: "kind.importers",
      relative: true,
      value: (file) => Math.log1p(listAt(index.graph.importedBy, file).length),
    },
    {
      name: "kind.imports",
      relative: true,
      value: (file) => Math.log1p(listAt(index.graph.imports, file).length),
    },
  ];
};
