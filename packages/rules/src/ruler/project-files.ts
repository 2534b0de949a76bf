import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "@firstread/contracts";
import { decodeText } from "@firstread/inventory";
import { parse, TomlError } from "smol-toml";
import { isInside } from "../find/workspace.js";

/** A parsed table of settings. */
export type Table = Record<string, unknown>;

/** The value if it is a table, else an empty one. */
export function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Table) : {};
}

/** Whether the path is a symbolic link. */
export function isLink(file: string): boolean {
  return existsSync(dirname(file)) && (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false);
}

/** The absolute form of a path that sync may read or write. One that leads out of the project is refused. */
export function inProject(root: string, path: string): string {
  const file = resolve(root, path);
  let existing = file;
  while (!existsSync(existing) && !isLink(existing)) existing = dirname(existing);
  if (existsSync(existing) && isInside(root, realpathSync.native(existing))) return file;
  throw new InputError(
    "outside_project",
    `${path} leads outside the project, or nowhere. Replace it with a real file. Nothing was changed.`,
  );
}

/** A file's text with `\n` line ends; undefined when there is no such file. */
export function readText(file: string): string | undefined {
  let text: string | undefined;
  try {
    text = decodeText(readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
  }
  if (text !== undefined) return text;
  throw new InputError(
    "unreadable_file",
    `${file} is not a readable text file. Repair it or move it away. Nothing was changed.`,
  );
}

/** Parses TOML, or JSON if the name says so. The parsers' own messages quote the file, which may hold a key. */
export function parseSettings(text: string | undefined, name: string): Table {
  try {
    return text?.trim() ? tableOf(name.endsWith(".json") ? JSON.parse(text) : parse(text)) : {};
  } catch (error) {
    const fault = error instanceof TomlError ? `TOML (line ${error.line})` : "JSON, which allows no comments";
    throw new InputError("bad_settings", `${name} is not valid ${fault}. Repair it. Nothing was changed.`);
  }
}
