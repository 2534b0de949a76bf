import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type * as Yaml from "./parse-check-file.js";
import { pathWithin, readRepositoryFile } from "./repository-file.js";
import { type CheckEntry, CheckError, type LoadedCheck, listOf } from "./spec.js";

const MAX_RULE_FILES = 500;

/** Turns entries that name one of the project's own ast-grep rules into ordinary ones. */
export function astGrepResolver(
  root: string,
  yaml: typeof Yaml,
): (entry: CheckEntry, name: string) => Pick<LoadedCheck, "entry" | "rule"> {
  const read = (path: string): string => readRepositoryFile(root, path) ?? "";
  const rulesIn = (path: string) => yaml.parseAstGrepRules(read(path)).map((rule) => ({ ...rule, path }));
  const filesUnder = (folder: unknown, depth = 0): string[] => {
    const real = typeof folder === "string" && depth < 4 ? pathWithin(root, folder) : undefined;
    if (real === undefined) return [];
    try {
      return readdirSync(join(root, real), { withFileTypes: true }).flatMap((each) => {
        const path = posix.join(real, each.name);
        return each.isDirectory() ? filesUnder(path, depth + 1) : /\.ya?ml$/.test(path) ? [path] : [];
      });
    } catch {
      return [];
    }
  };
  const configured = (key: string): ReturnType<typeof rulesIn> => {
    const [config] = yaml.parseValues(read("sgconfig.yml")) as (Record<string, unknown> | null)[];
    const paths = listOf(config?.[key])
      .slice(0, 20)
      .flatMap((folder) => filesUnder(folder));
    return paths.slice(0, MAX_RULE_FILES).flatMap(rulesIn);
  };
  let rules: ReturnType<typeof rulesIn> | undefined;
  let utilities: ReturnType<typeof rulesIn> | undefined;

  return (entry, name) => {
    const isPath = /\.ya?ml$/.test(name);
    if (!isPath) rules ??= configured("ruleDirs");
    const [found, another] = isPath ? rulesIn(name) : (rules ?? []).filter(({ id }) => id === name);
    if (!found || (another && isPath))
      throw new CheckError(
        "check_invalid",
        found
          ? `${name} has several rules, so name one by its id`
          : `${name} is no ast-grep rule file, nor the id of a rule in the \`ruleDirs\` of sgconfig.yml`,
      );
    utilities ??= configured("utilDirs");
    const { language, constraints, path, id, message } = found;
    const shared = utilities.filter((each) => each.language.toLowerCase() === language.toLowerCase());
    const utils = { ...Object.fromEntries(shared.map((each) => [each.id, each.rule])), ...found.utils };
    return {
      entry: {
        files: found.files,
        except: found.ignores,
        message,
        ...entry,
        forbid: { ...found.rule, language, constraints, utils },
      },
      rule: { path, line: 1, text: message ?? id ?? name },
    };
  };
}
