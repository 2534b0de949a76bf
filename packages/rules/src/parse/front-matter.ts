/** What a rule file's front matter says about when the file applies. */
export interface FrontMatter {
  globs?: string[];
  alwaysApply?: boolean;
  description?: string;
  /** Whether it has a key by which a client decides when to load the file. */
  isConditional?: boolean;
}

const KEY = /^\s*([A-Za-z_][\w-]*)\s*:(.*)$/;
const GLOB_KEYS = ["globs", "glob", "paths", "applyto", "filematchpattern"];

const unquote = (value: string): string => value.trim().replace(/^["']|["']$/g, "");
const withoutComment = (line: string): string => line.replace(/(?:^|\s)#(?:\s.*)?$/, "");

/** Accepts YAML lists, and the bare comma-separated globs that Cursor writes, which are not YAML. */
function readGlobs(lines: string[]): string[] {
  return lines.flatMap((line) => {
    const list = withoutComment(line)
      .trim()
      .replace(/^-\s+/, "")
      .replace(/^\[(?![^\]]*\].)|(?<=^\[.*|["'\s]|^)\]$/g, "");
    const items = list.match(/(?:\{[^}]*\}|[^,])+/g) ?? [];
    return items.map(unquote).filter((glob) => !/^(?:|null|~|[>|]-?)$/.test(glob));
  });
}

function readFields(lines: string[]): FrontMatter {
  const fields = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of lines) {
    const [, key, value] = KEY.exec(line) ?? [];
    if (key === undefined) current.push(line);
    else {
      current = [value ?? ""];
      fields.set(key.toLowerCase(), current);
    }
  }
  const word = (key: string): string => unquote(withoutComment(fields.get(key)?.[0] ?? "")).toLowerCase();
  // Windsurf's `trigger` and Kiro's `inclusion` choose one way to load the file, whatever other keys are left in it.
  const mode = word("trigger") || word("inclusion");
  const isOnRequest = /^(?:manual|auto|model_decision)$/.test(mode);
  const globs = isOnRequest ? [] : GLOB_KEYS.flatMap((key) => readGlobs(fields.get(key) ?? []));
  const description = unquote((fields.get("description") ?? []).join(" ").replace(/^\s*[>|]-?/, ""));
  return {
    ...(globs.length > 0 && { globs }),
    ...(description && { description: description.replace(/\s+/g, " ") }),
    alwaysApply: /^(?:true|yes)$/.test(word("alwaysapply")) || mode.startsWith("always"),
    isConditional: fields.has("alwaysapply") || mode !== "",
  };
}

/** Splits off the front matter. The body keeps its line numbers. */
export function readFrontMatter(text: string): {
  frontMatter: FrontMatter;
  body: string;
  isUnclosed: boolean;
} {
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.trim() !== "");
  const first = lines.slice(start + 1).find((line) => withoutComment(line).trim() !== "") ?? "";
  // Without a key after it, the opening line is a horizontal rule.
  if (lines[start]?.trim() !== "---" || !KEY.test(first))
    return { frontMatter: {}, body: text, isUnclosed: false };

  const isField = (line: string, previous = ""): boolean =>
    KEY.test(line) || /^\s+\S|^\s*$/.test(line) || (/^[-#]/.test(line) && previous.trim() !== "");
  let end = start + 1;
  while (end < lines.length && !/^\s*(?:-{3,}|\.{3})\s*$/.test(lines[end] ?? "")) end++;
  const isUnclosed =
    end === lines.length ||
    lines
      .slice(start + 1, end)
      .some((line, at) => /^(?:#+|[-*]) /.test(line) && !isField(line, lines[start + at]));
  if (isUnclosed) {
    end = start;
    while (KEY.test(lines[end + 1] ?? "") || /^\s+\S/.test(lines[end + 1] ?? "")) end++;
  }
  const frontMatter = readFields(lines.slice(start + 1, isUnclosed ? end + 1 : end));
  return { frontMatter, body: "\n".repeat(end + 1) + lines.slice(end + 1).join("\n"), isUnclosed };
}
