/** What a check found. Unless the status is `ok`, the message names the remedy. */
export interface Finding {
  status: "ok" | "warning" | "failed";
  message: string;
}

/** One thing that `doctor` examines, without changing it. A check that throws has failed. */
export interface Check {
  name: string;
  /**
   * `root` is undefined outside a usable repository, and `program` is the path of `firstread.js`, if known.
   * Undefined means that the check does not apply.
   */
  run(root: string | undefined, program: string | undefined): Promise<Finding | Finding[] | undefined>;
}
