const HEADING =
  /^(?:#{1,6} ?(.+)|\*\*([^*]+)\*\*:?|__([^_]+)__:?|<summary>(.+)<\/summary>|([A-Z][\w /()'-]{2,40}):?)$/;
const VERSION_HEADING =
  /^(?:your |my |system |software |package |installed |additional )?(?:environment|versions?|platform|system|information|operating system|os|checklist|tell us about your environment)(?: (?:info|information|details))?$|^(?:\S+ ){1,2}version$|show_versions|^wh(?:at|ich) (?:version|operating system)|^(?:环境|版本|環境|バージョン)/;
const TEMPLATE_HEADING =
  /^(?:(?:bug|issue|problem|feature|error) )?(?:description|summary|report|request|details|message)$|^(?:expected|actual|current|observed|desired) (?:behaviou?r|results?|outcome|output)|^(?:steps|code|how|minimal example)?(?:\/code)? ?(?:to reproduce|for reproduction)|^(?:describe|please describe|is your feature|what (?:did|happened|is the (?:current|expected|actual)|are the steps|do you think|does this implement|rule do you)|what's the problem|are you willing|anything else|any other|additional (?:context|info|comments|notes)|reference issues|code of conduct|search before|how did you install|minimal complete|m[cv]{2}e confirmation|your project$|pre-?checks?$)|^(?:(?:possible|proposed|suggested|alternative) (?:solution|fix)s?|context|screenshots?|motivation|alternatives|examples?|reproduction|input|output|expected|actual|problem|solution|configuration|participation|logs?|(?:relevant )?log output|描述|问题描述|复现步骤|期望结果)$/;
const BOILERPLATE =
  /^(?:[-*+] \[[ xX]\]|\(last modified by |_?No response_?$|N\/A$|[-=_*~]{3,}$|(?:<\/?(?:details|summary|p|br|div)[^<>]{0,40}> ?)+$|_Originally posted by|Thanks?(?: you)?[.!]*$|(?:Hi|Hello)[,.!]?$)/;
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
    .toLowerCase()
    .replace(/[*`:?.：]/g, "")
    .trim();
  if (VERSION_HEADING.test(words)) return "versions";
  if (TEMPLATE_HEADING.test(words)) return "template";
  return match[5] === undefined ? "own" : undefined;
}

/** Whether a trimmed line is a checklist item, a rule, a greeting or other filler. */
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
