import type { FileEdit } from "@firstread/agents";
import type { Edit } from "../tracking/observation.js";
import { asFields, type Fields, firstString, listed } from "./fields.js";

type Replacement = Extract<Edit, { kind: "replace" }>["replacements"][number];

export function argumentsOf(input: unknown): Fields {
  if (typeof input !== "string") return asFields(input);
  try {
    return asFields(JSON.parse(input));
  } catch {
    return { input };
  }
}

function replacementOf(fields: Fields): Replacement[] {
  const oldText = firstString(
    fields.old_str,
    fields.old_string,
    fields.oldString,
    fields.oldText,
    fields.old_text,
  );
  const newText =
    firstString(fields.new_str, fields.new_string, fields.newString, fields.newText, fields.new_text) ?? "";
  const all = [fields.replace_all, fields.replaceAll, fields.allow_multiple].includes(true);
  return oldText === undefined ? [] : [{ oldText, newText, all }];
}

/** One file's part of a patch in the `apply_patch` format. */
function patchEdit(patch: string, path: string): Edit {
  const sections = patch.split(/^(?=\*\*\* (?:Add File|Update File|Delete File|End Patch))/m);
  const section = sections.find((text) => text.split(/\r?\n/, 1)[0]?.endsWith(` File: ${path}`)) ?? "";
  const body = section.replace(/^\*\*\* .*\r?\n/gm, "");
  const side = (chunk: string, dropped: string) =>
    chunk
      .split(/(?<=\n)/)
      .map((line) => (line.startsWith(dropped) ? "" : line.replace(/^[ +-]/, "")))
      .join("");
  if (section.startsWith("*** Add")) return { kind: "write", text: side(body, "-") };
  const replacements = body
    .split(/^@@.*\r?\n/m)
    .filter(Boolean)
    .map((chunk) => ({ oldText: side(chunk, "+"), newText: side(chunk, "-"), all: false }));
  return replacements.length > 0 ? { kind: "replace", replacements } : { kind: "unknown" };
}

/** What the arguments of a call say it did to one file. */
export function editOf(input: unknown, { path, change }: FileEdit): Edit {
  const fields = argumentsOf(input);
  const patch = firstString(fields.patchText, fields.patch, fields.input, fields.command);
  if (patch?.includes("*** Begin Patch")) return patchEdit(patch, path);
  const content = firstString(fields.file_text, fields.content);
  if (change === "write" && content !== undefined) return { kind: "write", text: content };
  const inserted = firstString(fields.insert_text, fields.new_str);
  if (fields.command === "insert" && inserted !== undefined && Number(fields.insert_line) >= 0) {
    return { kind: "insert", afterLine: Number(fields.insert_line), text: inserted };
  }
  const replacements = [fields, ...listed(fields.edits)].flatMap(replacementOf);
  return replacements.length > 0 ? { kind: "replace", replacements } : { kind: "unknown" };
}
