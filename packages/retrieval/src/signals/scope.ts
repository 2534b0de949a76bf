import type { FileId } from "@firstread/contracts";
import { remembered } from "../remember.js";
import { tokenizePath } from "../text/tokenize.js";
import { type DirectSignal, pathOf, quoted } from "./shared.js";

/** `fix(router): ...`, `[router] ...` and `net/http: ...`. */
const SCOPE = /^(?:\w+\(([^()]{1,80})\)!?:|\[([\w/.-]{1,80})\]|([\w/.-]{1,80}): )/;
/** Labels that stand where a scope would, and name no part of the code. */
const LABEL = /^(?:fix|bug|feat(?:ure)?|chore|refactor|docs?|tests?|perf)$/i;

/** Files whose path spells the scope that opens the title. */
export const scopeSignal: DirectSignal = ({ index, analysis }) => {
  const scope =
    SCOPE.exec(analysis.parts[0]?.text ?? "")
      ?.slice(1)
      .find(Boolean) ?? "";
  const wanted = LABEL.test(scope)
    ? []
    : (scope.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => tokenizePath(`${word}/`).slice(-1));
  const covered = remembered((file: FileId): number => {
    if (wanted.length === 0) return 0;
    const terms = tokenizePath(pathOf(index, file));
    return wanted.filter((term) => terms.includes(term)).length / wanted.length;
  });
  return [
    {
      name: "scope.whole",
      value: (file) => Number(covered(file) === 1),
      explain: () => `in the scope ${quoted([scope])}`,
    },
    { name: "scope.part", value: covered },
  ];
};
