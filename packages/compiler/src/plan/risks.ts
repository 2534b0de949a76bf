import { type FileId, listAt, type RepoIndex, type Risk } from "@firstread/contracts";
import type { Ranking } from "@firstread/retrieval";
import { pathOf } from "../queries/find-paths.js";
import { isTraced, likelyTargets } from "./evidence.js";

type Target = Ranking["targets"][number];

const WIDE_FAN_IN = 15;
const AMBIGUOUS_BELOW = 0.3;
const SCHEMA_FOLDER = /(?:^|\/)(?:migrations?|migrate)\/(?:[^/]+\/)?[Vv]?\d|(?:^|\/)alembic\/versions\//;
const ENTRY_POINT = /(?:^|\/)(?:__init__\.py|index\.[cm]?[jt]sx?|lib\.rs)$/;
const PUBLIC_HEADER = /(?:^|\/)include\/.*\.(?:h|hh|hpp)$|\.d\.[cm]?ts$/;

function wideFanIn(index: RepoIndex, { file }: Target): Risk | undefined {
  const importers = listAt(index.graph.importedBy, file).filter(
    (other) => index.files[other]?.role !== "test",
  ).length;
  if (importers < WIDE_FAN_IN) return undefined;
  return {
    code: "wide_fan_in",
    message: `${pathOf(index, file)} is used by ${importers} other files; check its callers before changing behaviour.`,
  };
}

function publicApi(index: RepoIndex, { file, symbols }: Target): Risk | undefined {
  const path = pathOf(index, file);
  if (PUBLIC_HEADER.test(path))
    return { code: "public_api", message: `${path} declares a public interface; keep it compatible.` };
  const name = symbols[0]?.name.split(".")[0];
  if (!name || !index.facts(file)?.symbols.some((symbol) => symbol.name === name && symbol.exported))
    return undefined;
  const stem = path.replace(/^.*\/|\.[^.]*$/g, "");
  const entry = listAt(index.graph.importedBy, file).find((other) => {
    const otherPath = pathOf(index, other);
    if (!ENTRY_POINT.test(otherPath) || index.files[other]?.role !== "source") return false;
    return (index.facts(other)?.imports ?? []).some(
      ({ kind, names, specifier }) =>
        (kind === "reexport" || otherPath.endsWith(".py")) &&
        names.some(
          (imported) => imported.name === name || (imported.name === "*" && specifier.includes(stem)),
        ),
    );
  });
  if (entry === undefined) return undefined;
  return {
    code: "public_api",
    message: `${name} is re-exported by ${pathOf(index, entry)}; keep it compatible.`,
  };
}

function schemaChange(index: RepoIndex, { file }: Target): Risk | undefined {
  const path = pathOf(index, file);
  if (index.files[file]?.role !== "schema" && !SCHEMA_FOLDER.test(path)) return undefined;
  return {
    code: "schema_or_migration",
    message: `${path} is a schema or migration; a change may need a new migration or regenerated code.`,
  };
}

function dirtyTargets(index: RepoIndex, targets: readonly Target[]): Risk[] {
  const changed = new Set(index.changes.map(({ path }) => path));
  const dirty = targets.map(({ file }) => pathOf(index, file)).filter((path) => changed.has(path));
  const more = dirty.length > 2 ? ` and ${dirty.length - 2} more` : "";
  return dirty.length === 0
    ? []
    : [
        {
          code: "dirty_target",
          message: `Uncommitted changes in ${dirty.slice(0, 2).join(", ")}${more}; read them before editing.`,
        },
      ];
}

/** What the evidence says to mind. Each kind is reported once, for the likeliest target that has it. */
export function findRisks(index: RepoIndex, ranking: Ranking, required: readonly FileId[]): Risk[] {
  const { targets, tests, confidence } = ranking;
  const [first] = targets;
  if (!first) {
    const message =
      "Nothing matches the task. Name a file, function or error message as the code spells it, usually in English, or pass a path.";
    return [{ code: "no_match", message }];
  }
  const likely = likelyTargets(ranking, required);
  const risks = [wideFanIn, publicApi, schemaChange].flatMap((check) =>
    likely.flatMap((target) => check(index, target) ?? []).slice(0, 1),
  );
  if (index.files[first.file]?.role === "source" && !tests.some(isTraced)) {
    risks.push({
      code: "no_test_found",
      message: `No test was traced to ${pathOf(index, first.file)}. One may still cover it; if not, add one.`,
    });
  }
  risks.push(...dirtyTargets(index, likely));
  if (required.length > 0) return risks;
  if (ranking.isOffTopic) {
    risks.unshift({
      code: "unrelated_task",
      message: "Little in the repository matches the task, so these files may have nothing to do with it.",
    });
  }
  if (confidence < AMBIGUOUS_BELOW) {
    risks.push({
      code: "ambiguous_task",
      message: "No file stands out. An identifier, a path or the exact error message would help.",
    });
  }
  return risks;
}
