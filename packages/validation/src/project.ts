import { posix } from "node:path";
import type { Diagnostic, FileFacts, InventoryFile, RepoIndex } from "@firstread/contracts";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { type Fields, fieldsOf } from "./fields.js";
import { foldersAbove } from "./paths.js";
import { REDACTED } from "./secrets.js";

/** The part of an index that suggesting commands reads. */
export type CommandSource = Pick<
  RepoIndex,
  "files" | "skipped" | "settings" | "fileId" | "readText" | "facts"
>;

/** Looks up a repository's manifests, reading each at most once. */
export class Project {
  readonly #index: CommandSource;
  readonly #texts = new Map<string, string>();
  readonly #manifests = new Map<string, Fields>();
  readonly #warnings = new Map<string, Diagnostic>();
  #skipped: Set<string> | undefined;

  constructor(index: CommandSource) {
    this.#index = index;
  }

  get files(): readonly InventoryFile[] {
    return this.#index.files;
  }

  /** An indexed file's entry. */
  file(path: string): InventoryFile | undefined {
    return this.files[this.#index.fileId(path) ?? -1];
  }

  /** Whether a folder holds a file, indexed or not: lockfiles and build wrappers are skipped as generated. */
  has(folder: string, name: string): boolean {
    const path = posix.join(folder, name);
    return this.#index.fileId(path) !== undefined || this.#skippedPaths().has(path);
  }

  #skippedPaths(): Set<string> {
    this.#skipped ??= new Set(this.#index.skipped.map(({ path }) => path));
    return this.#skipped;
  }

  /** A file's text; empty when it is not indexed. */
  read(...segments: string[]): string {
    const path = posix.join(...segments);
    let text = this.#texts.get(path);
    if (text === undefined) {
      const id = this.#index.fileId(path);
      text = (id === undefined ? undefined : this.#index.readText(id)) ?? "";
      this.#texts.set(path, text);
    }
    return text;
  }

  /** The fields of a JSON or TOML manifest. One that does not parse has none, and is warned of. */
  manifest(folder: string, name: string): Fields {
    const path = posix.join(folder, name);
    let fields = this.#manifests.get(path);
    if (!fields) {
      fields = this.#parse(path);
      this.#manifests.set(path, fields);
    }
    return fields;
  }

  #parse(path: string): Fields {
    if (!this.file(path)) return {};
    const text = this.read(path);
    const isToml = path.endsWith(".toml");
    // A redacted value that had no quotes is no fault of the file's.
    const unmarked = text.replaceAll(REDACTED, "0");
    try {
      if (isToml) return parseToml(unmarked);
      // Package managers take strict JSON. The marks stay in the result, for scripts that hold them.
      JSON.parse(unmarked);
      return fieldsOf(parseJsonc(text));
    } catch {
      const format = isToml ? "TOML" : "JSON (no comments or trailing commas)";
      const message = `${path} is not valid ${format}, so test commands may be missing or fail. Correct the file.`;
      this.warn("manifest_unreadable", message, [path]);
      return {};
    }
  }

  /** Records a warning once. */
  warn(code: string, message: string, paths: string[]): void {
    this.#warnings.set(message, { code, severity: "warning", message, paths });
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#warnings.values()];
  }

  facts(path: string): FileFacts | undefined {
    const id = this.#index.fileId(path);
    return id === undefined ? undefined : this.#index.facts(id);
  }

  /** The nearest folder above a path that holds one of the named files. */
  nearest(path: string, ...names: string[]): string | undefined {
    return foldersAbove(path).find((folder) => names.some((name) => this.has(folder, name)));
  }
}
