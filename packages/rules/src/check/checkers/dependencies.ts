import { posix } from "node:path";
import { parse } from "smol-toml";
import { type Checker, found, UNRELATED } from "../checker.js";
import { limitsOf } from "../reading/limits.js";

const BAN =
  /^never (?:(?:add|introduce|install) (?:any |an? )?(?:new )?|use (?:any )?(?:new |additional |(?=external|third|runtime)))(?:external |third-party |npm )?(runtime |production )?(?:dependenc(?:y|ies)|packages|libraries)(.*)/i;

function packageNames(text: string, isRuntimeOnly: boolean): string[] {
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return Object.entries({ ...dependencies, ...(!isRuntimeOnly && devDependencies) })
      .filter(([, range]) => !/^(?:workspace|file|link):/.test(String(range)))
      .map(([name]) => name);
  } catch {
    return [];
  }
}

function crateNames(text: string): string[] {
  try {
    return Object.entries(parse(text).dependencies ?? {})
      .filter(([, source]) => !["path", "workspace"].some((key) => key in Object(source)))
      .map(([name]) => name);
  } catch {
    return [];
  }
}

const matchesOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name = ""]) => name);

/** The direct dependencies that a manifest lists. */
function dependenciesIn(path: string, text: string, isRuntimeOnly: boolean): string[] {
  const name = posix.basename(path);
  if (name === "package.json") return packageNames(text, isRuntimeOnly);
  if (name === "go.mod") return matchesOf(text, /^(?:require |\t)(\S+) v\S+$/gm);
  if (name === "requirements.txt") return matchesOf(text, /^([a-z][\w.-]*)/gim);
  return name === "Cargo.toml" ? crateNames(text) : [];
}

/** "Do not add new dependencies". */
export const checkDependencies: Checker = (clause) => {
  const [said, runtime, rest = ""] = BAN.exec(clause.text) ?? [];
  if (!said) return undefined;
  return {
    limits: limitsOf(clause, rest),
    run({ files }) {
      const added = files
        .filter(({ role }) => role !== "test")
        .flatMap(({ path, before, after, added }) =>
          dependenciesIn(path, after, Boolean(runtime))
            // One that the file already named was moved or updated.
            .filter((name) => !before.split(/[\s"=<>~![]+/).includes(name))
            .filter((name) => !dependenciesIn(path, before, false).includes(name))
            .map((name) => ({
              path,
              line: added.find(({ text }) => text.includes(name))?.line ?? 1,
              note: "adds a dependency",
            })),
        );
      return added.length > 0 ? found("ignored", added) : UNRELATED;
    },
  };
};
