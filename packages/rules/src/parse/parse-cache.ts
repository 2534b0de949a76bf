import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hashBlob } from "@firstread/inventory";
import { writeWhole } from "@firstread/state";
import { type Profile, profilesOf, rememberProfiles } from "../select/profile.js";
import { type ParsedFile, parseFile } from "./parse-file.js";

/** Raise this whenever the same text would be parsed, or profiled for selection, differently. */
const PARSER_VERSION = 10;
const MAX_ENTRIES = 200;

type Entry = ParsedFile & { profiles?: Profile[] };

/** A resident reads the same cache for every plan, and decoding it would take longer than selecting the rules. */
let lastRead: { digest: string; entries: [string, Entry][] } | undefined;

function readEntries(file: string): [string, Entry][] {
  try {
    const saved = readFileSync(file);
    const end = saved.indexOf("\n");
    const [digest, json] = [saved.toString("latin1", 0, end), saved.subarray(end + 1)];
    if (digest === lastRead?.digest) return lastRead.entries;
    if (digest !== hashBlob(json)) return [];
    lastRead = { digest, entries: JSON.parse(json.toString()) };
    return lastRead.entries;
  } catch {
    return [];
  }
}

/** Parsed files by content hash. A hit spares the Markdown parser and the profiling of each rule. */
export class ParseCache {
  readonly #file: string | undefined;
  readonly #entries: Map<string, Entry>;
  #isChanged = false;

  /** Without a folder, nothing outlives the object. */
  constructor(folder: string | undefined) {
    this.#file = folder && join(folder, `rules-v${PARSER_VERSION}.cache`);
    this.#entries = new Map(this.#file ? readEntries(this.#file) : []);
  }

  /** Undefined when `decode` finds no text in the bytes. */
  async parse(
    bytes: Uint8Array,
    decode: (bytes: Uint8Array) => string | undefined,
  ): Promise<ParsedFile | undefined> {
    const hash = hashBlob(bytes);
    let parsed = this.#entries.get(hash);
    if (!parsed) {
      const text = decode(bytes);
      if (text === undefined) return undefined;
      parsed = parseFile(text);
      if (this.#file) parsed.profiles = profilesOf(parsed.statements).map(({ profile }) => profile);
      this.#isChanged = true;
    }
    rememberProfiles(parsed.statements, parsed.profiles ?? []);
    // What was used last is dropped last.
    this.#entries.delete(hash);
    this.#entries.set(hash, parsed);
    return parsed;
  }

  /** A cache that cannot be written only costs time. */
  save(): void {
    if (!this.#file || !this.#isChanged) return;
    const json = JSON.stringify([...this.#entries].slice(-MAX_ENTRIES));
    try {
      writeWhole(this.#file, `${hashBlob(Buffer.from(json))}\n${json}`);
    } catch {}
  }
}
