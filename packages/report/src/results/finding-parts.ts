import type { Finding } from "@firstread/contracts";

const MAX_LINES = 8;

/** The file that should change, unless the message names it already. */
export function hintOf({ message, expectedIn }: Finding): string | undefined {
  const isNamed = ` ${message} `.includes(` ${expectedIn} `);
  return isNamed ? undefined : expectedIn;
}

/** A finding's other lines, as in `lines 83, 85`. */
export function otherLinesOf({ otherLines = [] }: Finding): string | undefined {
  if (otherLines.length === 0) return undefined;
  const rest = otherLines.length > MAX_LINES ? ` and ${otherLines.length - MAX_LINES} more` : "";
  return `${otherLines.length > 1 ? "lines" : "line"} ${otherLines.slice(0, MAX_LINES).join(", ")}${rest}`;
}
