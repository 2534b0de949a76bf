import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@firstread/contracts";
import { readJsonObject, type Workplace } from "@firstread/eval/internal";
import { stateFolders } from "@firstread/store";
import type { Call, Option } from "./command.js";
import { note } from "./output.js";
import { createProgress } from "./progress.js";

/** The options of every command that runs a suite. */
export const WORKPLACE_OPTIONS: Record<string, Option> = {
  repos: { value: "DIR", summary: "Clones named OWNER__NAME; missing ones are cloned (WORK/repos)" },
  "repo-map": { value: "FILE", summary: "JSON that maps a repository to the name, URL or path to clone" },
  offline: { summary: "Report a missing clone instead of cloning it" },
  work: { value: "DIR", summary: "Where indexes are kept between runs (in the user's cache folder)" },
};

function readSources(path: string): Record<string, string> {
  const entries = Object.entries(readJsonObject(path, "repository map")).map(([repo, source]) => {
    if (typeof source === "string")
      return [repo, source.startsWith(".") ? resolve(dirname(path), source) : source];
    throw new InputError(
      "bad_repo_map",
      `In ${path}, ${JSON.stringify(repo)} must map to a name, URL or path.`,
    );
  });
  return Object.fromEntries(entries);
}

/** What {@link WORKPLACE_OPTIONS} ask for. The work folder is made. */
export function workplaceOf(call: Call): Workplace {
  const work = resolve(call.value("work") ?? join(stateFolders().cache, "bench"));
  const map = call.value("repo-map");
  const sources = map === undefined ? undefined : readSources(map);
  try {
    mkdirSync(work, { recursive: true, mode: 0o700 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError("bad_work_folder", `Cannot use ${work} as a folder (${code}). Give another --work.`);
  }
  return {
    work,
    note,
    progress: createProgress,
    clones: {
      folder: resolve(call.value("repos") ?? join(work, "repos")),
      sources,
      offline: call.has("offline"),
      onClone: (repo) => note(`Cloning ${repo}`),
    },
  };
}
