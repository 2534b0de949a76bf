const HEADING =
  /^(?:#{1,6} ?(.+)|\*\*([^*]+)\*\*:?|__([^_]+)__:?|<summary>(.+)<\/summary>|([A-Z][\w /()'-]{2,40}):?)$/;
const VERSION_HEADING = /\b(?:environment|versions?|platform|system)\b|环境|版本|環境|バージョン/;
/** A form's label is a few plain words, or a question. The author's own heading is longer, or names code. */
const LABEL = /^[\p{L}'-]+(?:[ /,]+[\p{L}'-]+){0,3}$|\?[*_]*$/u;
const BOILERPLATE =
  /^(?:[-*+] \[[ xX]\]|_?No response_?$|N\/A$|[-=_*~]{3,}$|(?:<\/?(?:details|summary|p|br|div)[^<>]{0,40}> ?)+$|_Originally posted by)/;
const VERSION_LINE =
  /^[-*|├└│─ ]{0,12}\**`?[A-Za-z@][\w@./+-]{0,40}(?: [\w().]{1,20}){0,2}`?\**(?: ?[:|]\**|==|@)? {0,30}[`^~]?v?\d+\.\d+[\w.+-]{0,30}`?\**(?: \([^()]{0,60}\))?[ |]{0,30}$/;
const ENVIRONMENT_FIELD =
  /^[-*] ?\**(?:OS|Operating system|Browser|Platform|Device|[\w.]{1,20} version|version)\b[^:]{0,30}:|^(?:OS|Operating system|Browser|Platform|(?:[\w.]{1,20} )?version) ?:/i;
const SHORT_FIELD = /^[-*| ]{0,4}\**[\w .()`/-]{1,70}\** ?[:|=]|\d\.\d/;

/** What a heading of an issue template introduces. */
type HeadingKind = "versions" | "template" | "own";

/** Classifies a trimmed line as a heading; `own` is one that the author wrote, and so has content. */
export function headingKind(line: string): HeadingKind | undefined {
  const match = line.length <= 160 ? HEADING.exec(line) : null;
  if (!match) return undefined;
  const words = match
    .slice(1)
    .join("")
    .replace(/[*:.：]/g, "")
    .trim();
  const isPlainLine = match[5] !== undefined;
  if (!LABEL.test(words) || /[a-z][A-Z]|`/.test(words)) return isPlainLine ? undefined : "own";
  if (
    VERSION_HEADING.test(words.toLowerCase()) &&
    (!isPlainLine || line.endsWith(":") || !words.includes(" "))
  )
    return "versions";
  // Without markup, a short line may as well be what the author has to say.
  return isPlainLine ? undefined : "template";
}

/** Whether a trimmed line is a checklist item, a rule or other markup. */
export function isBoilerplate(line: string): boolean {
  return BOILERPLATE.test(line);
}

/** Whether a trimmed line reports a version or platform. Under a heading about versions, less is needed. */
export function isVersionLine(line: string, isUnderVersions: boolean): boolean {
  if (line.length > 160) return false;
  if (isUnderVersions && SHORT_FIELD.test(line) && line.split(" ").filter(Boolean).length <= 14) return true;
  return (
    (line.includes(":") && ENVIRONMENT_FIELD.test(line)) || (/\d\.\d/.test(line) && VERSION_LINE.test(line))
  );
}
