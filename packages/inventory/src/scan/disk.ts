import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { looksGenerated } from "../classify/generated-content.js";
import { hintOf } from "../classify/hints.js";
import { languageOf } from "../classify/language.js";
import { isBinary } from "../text/decode.js";
import { fromFsName, toFsPath } from "../text/fs-path.js";
import { hashBlob } from "../text/hash.js";
import { isNotebook, NOTEBOOK_SIZE_FACTOR } from "../text/notebook.js";
import type { Content, Entry } from "./findings.js";
import { stampOf, statPath, UNSETTLED } from "./stamps.js";

// A file may have become a link or a pipe since its folder was listed.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** Why a path could not be read: it is `gone`, it will stay `denied` until it changes, or it `failed` this time. */
type Failure = "gone" | "denied" | "failed";

function failureOf(error: unknown): Failure {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return "gone";
  return code === "EACCES" || code === "EPERM" || code === "ENAMETOOLONG" ? "denied" : "failed";
}

function toEntry(name: string, dirent: Dirent | Dirent<Buffer>): Entry {
  let kind: Entry["kind"] = "special_file";
  if (dirent.isFile()) kind = "file";
  else if (dirent.isDirectory()) kind = "folder";
  else if (dirent.isSymbolicLink()) kind = "symlink";
  return { name, kind, verdict: undefined, wanted: false, content: undefined };
}

/** A folder's entries, sorted by name. */
export function listFolder(folder: string): Entry[] | Failure {
  try {
    const path = toFsPath(`${folder}/`);
    let entries = readdirSync(path, { withFileTypes: true }).map((dirent) => toEntry(dirent.name, dirent));
    if (entries.some(({ name }) => name.includes("\ufffd"))) {
      const raw = readdirSync(path, { withFileTypes: true, encoding: "buffer" });
      entries = raw.map((dirent) => toEntry(fromFsName(dirent.name), dirent));
    }
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    return failureOf(error);
  }
}

/** Reads files into one reused buffer. */
export class ContentReader {
  readonly #root: string;
  readonly #maxBytes: number;
  #buffer = Buffer.alloc(0);

  constructor(root: string, maxBytes: number) {
    this.#root = root;
    this.#maxBytes = maxBytes;
  }

  /** A file's content, undefined if it is gone, with the stamp that it had before it was read. */
  read(path: string): { content: Content | undefined; stamp: readonly number[] } {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(toFsPath(`${this.#root}/${path}`), OPEN_FLAGS);
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return { content: undefined, stamp: UNSETTLED };
      const stamp = stampOf(stats);
      if (stats.size > this.#maxBytes * (isNotebook(path) ? NOTEBOOK_SIZE_FACTOR : 1))
        return { content: "too_large", stamp };
      const bytes = this.#fill(descriptor, stats.size);
      if (isBinary(bytes)) return { content: "binary", stamp };
      const language = languageOf(path.slice(path.lastIndexOf("/") + 1).toLowerCase());
      const hint = hintOf(path, language, bytes);
      return {
        content: { hash: hashBlob(bytes), looksGenerated: looksGenerated(bytes, language), hint },
        stamp,
      };
    } catch (error) {
      const failure = failureOf(error);
      return {
        content: failure === "gone" ? undefined : "unreadable",
        stamp: failure === "denied" ? stampOf(statPath(this.#root, path)) : UNSETTLED,
      };
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  #fill(descriptor: number, size: number): Buffer {
    if (size > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(2 * size);
    let length = 0;
    while (length < size) {
      const count = readSync(descriptor, this.#buffer, length, size - length, length);
      if (count === 0) break;
      length += count;
    }
    return this.#buffer.subarray(0, length);
  }
}
