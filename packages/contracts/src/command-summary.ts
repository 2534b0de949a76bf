/** What a shell command is for. More classes may be added. */
export type CommandClass =
  | "test"
  | "lint"
  | "format"
  | "typecheck"
  | "build"
  | "install"
  | "vcs"
  | "search"
  | "read"
  | "edit"
  | "run"
  | "other";

/**
 * A shell command without its text. Every word here comes from a fixed vocabulary, so no argument,
 * secret or private name can be in it.
 */
export interface CommandSummary {
  class: CommandClass;
  /** As in `npm` or `pytest`; `other` for a program outside the vocabulary. */
  program: string;
  /** As in `install` or `commit`. For a package script or make target, its name: `npm run lint` gives `lint`. */
  subcommand?: string;
  /** What started the program, as in `npx`, `uv` or `python`. */
  launcher?: string;
  /** The few switches that project rules talk about, such as `--force` and `--no-verify`. */
  flags?: string[];
  /** A short hash of the program's and subcommand's real names, which tells apart those outside the vocabulary. */
  digest: string;
  /** Such a hash of the name of each switch, wrapper and variable, and of each operand that is in the vocabulary. */
  marks?: string[];
}
