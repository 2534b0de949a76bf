import type { SelectedRule } from "@firstread/contracts";
import type { Item, Span } from "../listing/listing.js";

/** A rule and where it stands, with its code below. */
export function ruleItem(
  { text, path, line }: Pick<SelectedRule, "text" | "path" | "line">,
  lead: Span[] = [],
): Item {
  const [statement = "", ...rest] = text.split("\n");
  let fence: string | undefined;
  const details = rest.flatMap((each): Span[][] => {
    const marks = /^`{3,}/.exec(each)?.[0];
    if (marks && (!fence || each === fence)) {
      fence = fence ? undefined : marks;
      return [];
    }
    return each.trim() ? [[fence ? { literal: each } : each]] : [];
  });
  return { line: [...lead, statement, { aside: `${path}:${line}` }], details };
}
