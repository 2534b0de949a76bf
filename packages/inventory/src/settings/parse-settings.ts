import type { Settings } from "@firstread/contracts";
import { settingsSchema } from "@firstread/contracts/schemas";
import { decodeText } from "../text/decode.js";
import { parseJsonc } from "./jsonc.js";
import { settingsError } from "./settings-error.js";

type Issue = NonNullable<ReturnType<typeof settingsSchema.safeParse>["error"]>["issues"][number];

const KEYS: Record<string, string> = {
  "": "include, exclude, roles, commands, plan or limits",
  commands: "command, cwd or paths",
  limits: "maxFileBytes, maxFiles or historyCommits",
};

const TYPES: Record<string, string> = {
  array: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
  string: "text in double quotes",
  number: "a whole number",
  int: "a whole number",
};

function showKey(path: readonly PropertyKey[]): string {
  const parts = path.map((part) => {
    if (typeof part === "number") return `[${part}]`;
    return /^\w+$/.test(String(part)) ? `.${String(part)}` : `[${JSON.stringify(String(part).slice(0, 80))}]`;
  });
  return parts.join("").replace(/^\./, "") || "the whole file";
}

function explain(issue: Issue): string {
  const bad = `has a bad value for ${showKey(issue.path)}.`;
  switch (issue.code) {
    case "unrecognized_keys":
      return `has the unknown key ${showKey([...issue.path, issue.keys[0] ?? ""])}. Remove it, or use ${KEYS[String(issue.path[0] ?? "")]}.`;
    case "invalid_type":
      return `${bad} Give ${TYPES[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return `${bad} Use one of: ${issue.values.join(", ")}.`;
    case "too_big":
      return `${bad} Limits can only be lowered: use at most ${issue.maximum}.`;
    case "too_small":
      return issue.origin === "string"
        ? `${bad} Fill it in, or remove it.`
        : `${bad} Use at least ${issue.minimum}.`;
    default:
      return `${bad} Correct it, or remove it.`;
  }
}

/** Parses and validates the bytes of `firstread.json`. */
export function parseSettings(bytes: Uint8Array): Settings {
  const text = decodeText(bytes);
  if (text === undefined) throw settingsError("is not text. Save it as UTF-8 JSON.");
  const result = settingsSchema.safeParse(parseJsonc(text));
  if (!result.success) {
    throw settingsError(result.error.issues.slice(0, 1).map(explain).join(""));
  }
  const { $schema: _, ...settings }: Settings & { $schema?: string } = result.data;
  return settings;
}
