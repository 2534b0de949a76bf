import type { Setup } from "@firstread/agents/internal/install";
import { InputError, isInputError, refuseUnknownOptions } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { currentSetup } from "./current-setup.js";

/** Where and how to install or uninstall. */
export interface InstallOptions {
  /** The project. By default the enclosing git root, else the working folder. */
  repo?: string;
  /** Changes the user's own settings, for every project. */
  global?: boolean;
  /** Has the hooks record, but add nothing to conversations. */
  quiet?: boolean;
  /** Gives each change as a diff, and writes nothing. */
  dryRun?: boolean;
  /** The real path of `firstread.js`, which the entries name when `firstread` is not on PATH. */
  program?: string;
}

function projectOf(repo: string | undefined): string {
  try {
    return resolveRoot(repo);
  } catch (error) {
    if (!isInputError(error) || error.code !== "root_too_broad") throw error;
    throw new InputError(error.code, `${error.message} For all projects, add --global.`);
  }
}

/** The set-up that the options ask for. A misspelt `dryRun` must not write, so an unknown option is refused. */
export function setupOf(caller: string, options: InstallOptions): Setup {
  refuseUnknownOptions(caller, options, {
    repo: true,
    global: true,
    quiet: true,
    dryRun: true,
    program: true,
  });
  const { repo, global, program, quiet } = options;
  if (global && repo !== undefined) {
    throw new InputError("bad_usage", "--global is for every repository. Leave out either it or --repo.");
  }
  return currentSetup(global ? undefined : projectOf(repo), program, quiet);
}
