import { posix } from "node:path";
import type { Finding } from "@firstread/contracts";
import { isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { isMigration, type Source } from "./code/source.js";

/** A history that says "nearly always". */
const HABIT = { leastCommits: 8, leastShare: 0.8 };

/** How a model's file declares a stored field, and where its migrations lie. */
const MODELS: { files: RegExp; field: RegExp; folder(path: string): string[] }[] = [
  {
    files: /(?:^|\/)models(?:\/\w+)?\.py$/,
    field: /^\s+(\w+) = (?!forms\.|serializers\.)(?:\w+\.)?(?:\w*Field|ForeignKey)\(/,
    folder: (path) => [path.replace(/models(?:\/\w+)?\.py$/, "migrations")],
  },
  {
    files: /\.py$/,
    field: /^\s+(\w+)(?:: .+)? = (?:\w+\.)?(?:Column|mapped_column)\(/,
    folder: (path) =>
      above(path).flatMap((folder) =>
        ["alembic/versions", "migrations/versions"].map((each) => posix.join(folder, each)),
      ),
  },
  {
    files: /\.prisma$/,
    field: /^\s+(\w+)\s+(?:String|Int|BigInt|Boolean|DateTime|Decimal|Float|Json|Bytes)\b/,
    folder: (path) =>
      above(path)
        .slice(0, 2)
        .map((folder) => posix.join(folder, "migrations")),
  },
  {
    files: /(?:^|\/)db\/schema\.rb$/,
    field: /^\s+t\.\w+ "(\w+)"/,
    folder: (path) => [path.replace("schema.rb", "migrate")],
  },
  {
    files: /(?:^|\/)lib\/.*\.ex$/,
    field: /^\s+field[ (]:(\w+)(?!.*virtual)/,
    folder: (path) => [path.replace(/lib\/.*/, "priv/repo/migrations")],
  },
];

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

/** A file's folders, innermost first. */
function above(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? ["."] : [folder, ...above(folder)];
}

const missing = ({ path }: Edit, line: number, expectedIn: string, message: string): Finding[] => [
  { kind: "companion", certainty: "likely", path, line, message, subject: expectedIn, expectedIn },
];

const firstLine = ({ diff }: Edit): number => diff.added[0]?.line ?? 1;

function migrationFor({ code, paths }: Change, edit: Edit): Finding[] {
  if (paths.some(isMigration)) return [];
  for (const { files, field, folder } of MODELS) {
    if (!files.test(edit.path) || /embedded_schema/.test(edit.after.text)) continue;
    const [old = [], now = []] = [edit.before, edit.after].map(({ lines }) =>
      lines.map((text) => field.exec(text)?.[1]),
    );
    const count = (names: (string | undefined)[], name: string): number =>
      names.filter((each) => each === name).length;
    const name = [...now, ...old].find((each) => each && count(old, each) !== count(now, each));
    const place =
      name &&
      folder(edit.path).find((each) => code.index.files.some(({ path }) => path.startsWith(`${each}/`)));
    if (name && place)
      return missing(
        edit,
        now.findIndex((each, at) => each === name && edit.isNew(at + 1)) + 1 || firstLine(edit),
        `${place}/`,
        `The stored field \`${name}\` was ${count(now, name) > count(old, name) ? "added" : "removed"} without a migration. Make one.`,
      );
  }
  return [];
}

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

function habitOf({ code, touches }: Change, edit: Edit): Finding[] {
  const isCosmetic = [
    ...edit.diff.added.map(({ line }) => edit.after.lines[line - 1]),
    ...edit.diff.removed.map(({ line }) => edit.before.lines[line - 1]),
  ].every((text) => !text?.trim());
  if (isCosmetic || isCatalog(edit.path) || edit.after.role === "test") return [];
  const [partner, { together = 0, of = 0 } = {}] =
    [...code.partners(edit.path)].find(
      ([path]) => !touches(path) && code.has(path) && /^(?:source|schema)$/.test(code.roleOf(path)),
    ) ?? [];
  return partner && together >= HABIT.leastCommits && code.coChange(edit.path, partner) >= HABIT.leastShare
    ? missing(
        edit,
        firstLine(edit),
        partner,
        `${together} of the last ${of} changes to this file changed ${partner} too. See whether this one should.`,
      )
    : [];
}

/** Finds migrations, lock files and generated files that should have changed too. */
export const missingCompanions: Finder = (change) =>
  change.edits
    .filter(({ after, diff }) => after.isLive && after.role !== "test" && diff.status !== "deleted")
    .flatMap((edit) => [migrationFor, lockFor, outputFor].flatMap((find) => find(change, edit)));

/** Finds files that nearly always change along with a changed one. */
export const brokenHabits: Finder = (change) =>
  change.edits
    .filter(({ diff }) => diff.status === "modified")
    .flatMap((edit) => (change.hasTime() ? habitOf(change, edit) : []));
