import { type GitLocation, type GitReader, InputError, warnOfUnknownOptions } from "@firstread/contracts";
import { findGitProgram } from "./find-program.js";
import { createIsomorphicReader } from "./isomorphic-reader.js";
import { createProgramReader } from "./program-reader.js";

/**
 * Opens a repository with the git program when there is one on PATH, and with isomorphic-git when not.
 *
 * This and the reader's methods reject with an `InputError` coded `git_not_found`, `git_layout_unsupported`,
 * `git_object_missing` or `git_failed`. None of these need stop a caller that can do without history.
 */
export async function openGit(
  location: GitLocation,
  options: { reader?: GitReader["kind"] } = {},
): Promise<GitReader> {
  warnOfUnknownOptions("openGit", options, { reader: true });
  const { reader } = options;
  const program = reader === "isomorphic-git" ? undefined : findGitProgram(location);
  if (program) return createProgramReader(program, location);
  if (reader === "git") {
    throw new InputError(
      "git_not_found",
      "No usable git program is on PATH. Install git, or add it to PATH.",
    );
  }
  return createIsomorphicReader(location);
}
