import type { Finding, View } from "../../check/checker.js";
import type { Evidence } from "../../check/work.js";
import type { Hit } from "../matching.js";
import type { CheckBody, Demands, Example, Kind } from "../spec.js";

/** One kind of check. */
export interface CheckKind<Name extends Kind> {
  /** `view.files` are the changes that the check applies to. */
  run(demand: Demands[Name], view: View, body: CheckBody): Promise<Finding>;
  /** What an example that is only a string stands for. */
  example(text: string, demand: Demands[Name]): Exclude<Example, string>;
  /** The patterns of the files that it bears on, where the demand itself names them. */
  paths?(demand: Demands[Name]): string[];
}

/** Hits as evidence. */
export function cite(hits: readonly Hit[], note: string): Evidence[] {
  return hits.map(({ file, line }) => ({ path: file.path, line, note }));
}
