import type { FileRole, SkipReason } from "@firstread/contracts";
import type { Hint } from "../classify/hints.js";

/** What the rules say of a folder. An `ignored_but_tracked` one is entered only for its tracked files. */
export type FolderVerdict = "tracked" | "untracked" | "ignored_but_tracked";

/** One name in a folder, with what is known of it. */
export interface Entry {
  name: string;
  kind: "file" | "folder" | "symlink" | "special_file";
  /** What its path and the rules say; undefined until it is judged. */
  verdict: "ignored" | SkipReason | FileRole | FolderVerdict | undefined;
  /** The project asked for it, so it is indexed whatever it looks like. */
  wanted: boolean;
  /** What reading it showed; undefined until it is read. */
  content: Content | undefined;
}

/** A text file's hash, or why the file cannot be indexed. */
export type Content =
  { hash: string; looksGenerated: boolean; hint?: Hint | undefined } | "binary" | "too_large" | "unreadable";

/** What a scan keeps of git's index. */
export interface IndexSummary {
  /** Changes with the set of tracked paths. */
  digest: string;
  submodules: string[];
}

/** What a scan found out: folders by relative path, and git indexes by work tree. */
export interface Findings {
  folders: Map<string, Entry[]>;
  indexes: Map<string, IndexSummary>;
}

const KINDS = ["file", "folder", "symlink", "special_file"] as const;
const HASH_LENGTH = 40;
const KIND_MASK = 3;
const WANTED = 4;
const HASHED = 8;
const LOOKS_GENERATED = 16;

type Row = [name: string, flags: number, verdict: Entry["verdict"] | "", content: string];

function toRow({ name, kind, verdict, wanted, content }: Entry): Row {
  const flags = KINDS.indexOf(kind) | (wanted ? WANTED : 0);
  return typeof content === "object"
    ? [
        name,
        flags | HASHED | (content.looksGenerated ? LOOKS_GENERATED : 0),
        verdict ?? "",
        content.hash + (content.hint ?? ""),
      ]
    : [name, flags, verdict ?? "", content ?? ""];
}

function fromRow(row: Row): Entry {
  const flags = row[1];
  return {
    name: row[0],
    kind: KINDS[flags & KIND_MASK] ?? "file",
    verdict: row[2] || undefined,
    wanted: (flags & WANTED) !== 0,
    content:
      flags & HASHED
        ? {
            hash: row[3].slice(0, HASH_LENGTH),
            looksGenerated: (flags & LOOKS_GENERATED) !== 0,
            hint: row[3].slice(HASH_LENGTH) || undefined,
          }
        : ((row[3] || undefined) as Content | undefined),
  };
}

/** Findings as compact JSON. */
export function encodeFindings({ folders, indexes }: Findings): Buffer {
  const rows = Array.from(folders, ([path, entries]) => [path, entries.map(toRow)]);
  return Buffer.from(JSON.stringify([rows, [...indexes]]));
}

/** The inverse of {@link encodeFindings}. */
export function decodeFindings(bytes: Buffer): Findings {
  const [rows, indexes]: [[string, Row[]][], [string, IndexSummary][]] = JSON.parse(bytes.toString());
  const folders = new Map<string, Entry[]>();
  for (const folder of rows) folders.set(folder[0], folder[1].map(fromRow));
  return { folders, indexes: new Map(indexes) };
}
