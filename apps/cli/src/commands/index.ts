import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type IndexResult, InputError } from "@firstread/contracts";
import { locateGit, resolveRoot } from "@firstread/inventory";
import { renderIndex } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withRepo } from "../with-repo.js";

/** The repository that a path lies in; without git, the named repository or the path's own folder. */
function rootOf(path: string, repo: string | undefined): string {
  for (const base of repo === undefined ? ["."] : [repo, "."]) {
    const absolute = resolve(base, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats) continue;
    if (repo !== undefined && absolute.startsWith(resolve(repo, "_").slice(0, -1))) return resolveRoot(repo);
    const folder = stats.isDirectory() ? absolute : dirname(absolute);
    return resolveRoot(locateGit(folder)?.workTree ?? folder);
  }
  throw new InputError("path_not_found", `There is no ${path}. Pass a repository's folder, or a file in it.`);
}

/** `firstread index` */
export async function run(call: Call): Promise<number> {
  const repo = call.value("repo");
  const roots = call.operands.length > 0 ? call.operands.map((path) => rootOf(path, repo)) : [repo];
  const repositories: IndexResult[] = [];
  for (const root of new Set(roots)) {
    repositories.push(await withRepo(root, (opened) => opened.index({ rebuild: call.has("rebuild") })));
  }
  const diagnostics = repositories.flatMap((result) => result.diagnostics);
  await printResult(call, { schemaVersion: 1, repositories, diagnostics }, (_, options) =>
    repositories
      .map((result) => ({
        ...result,
        diagnostics: result.diagnostics.filter(({ severity }) => severity === "info"),
      }))
      .map((result) => renderIndex(result, options))
      .join("\n"),
  );
  return 0;
}
