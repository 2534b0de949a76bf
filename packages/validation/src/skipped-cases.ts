import type { TestCase } from "@firstread/contracts";

/** What skips a test or a suite whatever the circumstances, in the line that opens it or in an annotation. */
const SKIP_MARK = new RegExp(
  [
    /^(?:await )?(?:\w+\.)+(?:skip|todo|fixme|ignore)[.(]/,
    /^x(?:it|test|specify|describe|context)\b/,
    /[,{] *(?:(?:skip|todo): *(?:true|["'`])|:skip\b)/,
    /^@(?:tag :|(?:\w+\.)*)(?:skip|Disabled|Ignore)\b/,
    /^#\[ignore\b/,
    /^\[.*\b(?:Ignore\b|Skip *=)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** The same as a statement of the test's body, outside any block. */
const SKIP_CALL =
  /^(?:\w+\.Skip(?:f|Now)?\(|skip(?:$|[ (]+["'])|\w+\.skip\([)"'`]|pytest\.skip\(|self\.skipTest\(|raise [\w.]*SkipTest\b|(?:\$this->|self::|static::)markTestSkipped\()/;
/** The same for a whole module. */
const SKIP_MODULE =
  /^(?: *pytestmark *= *(?:\[[^\]]{0,500})?(?:pytest\.)?mark\.skip\b|pytest\.skip\(| *@moduletag :skip\b)/m;
const ANNOTATION = /^\s*(?:@|#?\[).*[^}]$/;

/** Whether the runner would skip a case, so that a filter on it runs nothing and passes. A doubt costs only the filter. */
export function isSkipped(lines: readonly string[], { startLine, endLine }: TestCase): boolean {
  const own = lines.slice(startLine - 1, endLine);
  const indentOf = (line: string): number => line.search(/\S/);
  let indent = indentOf(own[0] ?? "");
  const heads = own.filter((line) => indentOf(line) === indent);
  // Upwards, each line that is indented less opens a suite around the case.
  let isAboveHead = true;
  for (const line of lines.slice(0, startLine - 1).reverse()) {
    const depth = indentOf(line);
    isAboveHead = (depth >= 0 && depth < indent) || (isAboveHead && ANNOTATION.test(line));
    if (!isAboveHead) continue;
    heads.push(line);
    indent = depth;
  }
  const bodyIndent = own.map(indentOf).find((depth) => depth > indentOf(own[0] ?? ""));
  return (
    heads.some((line) => SKIP_MARK.test(line.trim())) ||
    own.some((line) => indentOf(line) === bodyIndent && SKIP_CALL.test(line.trim())) ||
    SKIP_MODULE.test(lines.join("\n"))
  );
}
