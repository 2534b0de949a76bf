import { posix } from "node:path";
import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { above } from "./code/codebase.js";
import type { Source } from "./code/source.js";

/** A manifest, the lines of it that a lock file depends on, and that lock file's names. */
const LOCKS: [manifest: RegExp, dependencies: (source: Source) => string, locks: string[]][] = [
  [
    /(?:^|\/)package\.json$/,
    jsonKeys(/ependencies$/),
    ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"],
  ],
  [/(?:^|\/)composer\.json$/, jsonKeys(/^require/), ["composer.lock"]],
  [/(?:^|\/)Gemfile$/, linesLike(/^\s*gem /), ["Gemfile.lock"]],
  [/(?:^|\/)go\.mod$/, linesLike(/\S+ v\d\S*/), ["go.sum"]],
  [/(?:^|\/)mix\.exs$/, linesLike(/^\s*\{:\w+,/), ["mix.lock"]],
  [/(?:^|\/)Cargo\.toml$/, sectionsLike(/dependencies/), ["Cargo.lock"]],
  [
    /(?:^|\/)pyproject\.toml$/,
    linesLike(/^\s*"[\w.[\]-]+ ?[<>=~]=.*"/),
    ["uv.lock", "poetry.lock", "pdm.lock"],
  ],
  [/(?:^|\/)pubspec\.yaml$/, linesLike(/^ {2}\w+: \^?\d.*/), ["pubspec.lock"]],
];

/** A source, and the endings of the files that are generated from it under the same name. */
const OUTPUTS: [source: RegExp, endings: RegExp, matters: RegExp][] = [
  [/\.proto$/, /^(?:\.pb\.\w+|_pb2?\.\w+)$/, /= \d|\brpc\b/],
  [/\.dart$/, /^\.(?:g|freezed|mapper)\.dart$/, /^ {2}final [\w<>?, ]+ \w+;/],
];

function jsonKeys(keys: RegExp): (source: Source) => string {
  return ({ text }) => {
    try {
      return JSON.stringify(
        Object.entries(JSON.parse(text))
          .flatMap(([key, value]) => (keys.test(key) ? Object.entries(value ?? {}) : []))
          .sort(),
      );
    } catch {
      return "";
    }
  };
}

function linesLike(pattern: RegExp): (source: Source) => string {
  return ({ lines }) =>
    lines
      .flatMap((text) => (pattern.test(text) ? text.replace(/\/\/.*/, "").trim() : []))
      .sort()
      .join("\n");
}

function sectionsLike(heading: RegExp): (source: Source) => string {
  return ({ code }) =>
    code
      .split(/^(?=\[)/m)
      .filter((section) => heading.test(section.split("\n", 1)[0] ?? ""))
      .join("")
      .match(/^[\w-]+/gm)
      ?.sort()
      .join("\n") ?? "";
}

/** A finding that something else should have changed along with an edit. */
export const missing = ({ path }: Edit, line: number, expectedIn: string, message: string): Finding[] => [
  { kind: "companion", certainty: "likely", path, line, message, subject: expectedIn, expectedIn },
];

const firstLine = ({ diff }: Edit): number => diff.added[0]?.line ?? 1;

function lockFor({ code, touches }: Change, edit: Edit): Finding[] {
  const [, dependencies, names = []] = LOCKS.find(([manifest]) => manifest.test(edit.path)) ?? [];
  if (
    !dependencies ||
    edit.diff.status !== "modified" ||
    dependencies(edit.before) === dependencies(edit.after)
  )
    return [];
  const candidates = above(edit.path).flatMap((folder) => names.map((name) => posix.join(folder, name)));
  const lock = candidates.find(
    (path) => code.has(path) || code.index.skipped.some((each) => each.path === path),
  );
  return lock && !candidates.some(touches)
    ? missing(
        edit,
        firstLine(edit),
        lock,
        `The dependencies changed, and ${lock} did not. Update it with the package manager.`,
      )
    : [];
}

function outputFor({ code, touches }: Change, edit: Edit): Finding[] {
  const [, endings, matters] = OUTPUTS.find(([source]) => source.test(edit.path)) ?? [];
  const { added, removed } = edit.diff;
  if (!endings || ![...added, ...removed].some(({ text }) => matters?.test(text))) return [];
  const stem = posix.basename(edit.path).replace(/\.\w+$/, "");
  const outputs = code.index.skipped
    .map(({ path }) => path)
    .filter(
      (path) =>
        posix.basename(path).startsWith(stem) && endings.test(posix.basename(path).slice(stem.length)),
    );
  const [output] = outputs;
  return output && !outputs.some(touches)
    ? missing(
        edit,
        firstLine(edit),
        output,
        `${output} is generated from this file, and did not change. Generate it again.`,
      )
    : [];
}

/** Finds lock files and generated files that should have changed too. */
export const missingCompanions: Finder = (change) =>
  change.edits
    .filter(({ after, diff }) => after.isLive && after.role !== "test" && diff.status !== "deleted")
    .flatMap((edit) => [lockFor, outputFor].flatMap((find) => find(change, edit)));
