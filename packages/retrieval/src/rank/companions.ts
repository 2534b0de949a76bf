import { type FileId, listAt } from "@firstread/contracts";
import { byPath, foldedStems } from "../match/by-path.js";
import { baseName, folderOf } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import { commitsByFile, tallyCoChanges } from "../signals/history.js";
import { type Leader, pathOf } from "../signals/shared.js";
import { conditionsOf } from "./files.js";
import { type Feature, type Scored, score, tabulate } from "./model.js";

const CHANGELOG =
  /(?:^|\/)(?:change(?:s|log)|history|news|release[-_]?notes|whats[-_]?new|unreleased)(?:[./]|$)/i;
const TYPES = /\.(?:d\.[cm]?ts|pyi|rbs|h|hh|hpp)$/;
const CO_CHANGED = 15;
const RECENT_COMMITS = 30;
const OWN_EVIDENCE = /^(?:text\.(?:all|title)$|path\.|named\.|history\.|telling_words\.|churn\.)/;

const changelogs = byPath(isChangelogPath);

/** Scores the docs, changelogs, types and manifests that may have to change along with the targets. */
export function rankCompanions(
  evidence: Evidence,
  direct: Scored<FileId>,
  targets: readonly Leader[],
  model: Record<string, number>,
): Scored<FileId> {
  const { index, corpus } = evidence;
  const roleOf = (file: FileId): string | undefined => index.files[file]?.role;
  const isCompanion = (file: FileId): boolean =>
    roleOf(file) !== "test" && (roleOf(file) !== "source" || TYPES.test(pathOf(index, file)));
  const coChanged = tallyCoChanges(index, targets);
  const stemOfFile = foldedStems(index);
  const targetWhere = (matches: (target: FileId) => boolean): Leader | undefined =>
    targets.find(({ file }) => matches(file));
  const namesake = (file: FileId): Leader | undefined =>
    targetWhere((target) => target !== file && stemOfFile(target) === stemOfFile(file));
  const isChangelog = changelogs(index);
  const { offsets, values } = index.history.files;

  const candidates = [
    ...new Set([
      ...direct.items,
      ...coChanged
        .entries()
        .filter(([file]) => isCompanion(file))
        .sort((a, b) => b[1] - a[1])
        .slice(0, CO_CHANGED)
        .map(([file]) => file),
      ...[...values.subarray(0, offsets[RECENT_COMMITS])].filter(isChangelog),
      ...["changelog", "changes", "history", "news"]
        .flatMap((name) => corpus.filesNamed(name).slice(0, 40))
        .filter((file) => roleOf(file) === "docs"),
      ...targets.slice(0, 3).flatMap(({ file }) => corpus.filesNamed(stemOfFile(file)).slice(0, 8)),
    ]),
  ]
    .filter(isCompanion)
    .sort((a, b) => a - b);

  const isAbove = (file: FileId, target: FileId): boolean =>
    `/${pathOf(index, target)}`.startsWith(`/${folderOf(pathOf(index, file))}/`.replace("//", "/"));
  const features: Feature[] = [
    {
      name: "co_change.files",
      value: (file) => Math.sqrt(coChanged.sum(file)),
      explain: coChanged.explain((target) => `often changes along with ${pathOf(index, target)}`),
    },
    {
      name: "namesake.stem",
      value: (file) => namesake(file)?.probability ?? 0,
      explain: (file) => `shares its name with ${baseName(pathOf(index, namesake(file)?.file ?? file))}`,
    },
    { name: "changelog.any", value: (file) => Number(isChangelog(file)), explain: () => "a changelog" },
    {
      name: "changelog.above",
      value: (file) =>
        isChangelog(file) ? (targetWhere((target) => isAbove(file, target))?.probability ?? 0) : 0,
    },
    {
      name: "changelog.current",
      value: (file) =>
        isChangelog(file) ? 0.5 ** ((listAt(commitsByFile(index), file)[0] ?? 1000) / 30) : 0,
    },
    { name: "kind.docs", value: (file) => Number(roleOf(file) === "docs") },
    { name: "kind.types", value: (file) => Number(roleOf(file) === "source") },
    ...direct.features.filter(({ name }) => OWN_EVIDENCE.test(name)),
  ];
  return score(candidates, features, tabulate(candidates, features), model, conditionsOf(evidence));
}

/** Whether a path is a changelog, which is something to update rather than to read. */
export function isChangelogPath(path: string): boolean {
  return CHANGELOG.test(path);
}
