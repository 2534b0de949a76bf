import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import { classifyPath, decodeText } from "@firstread/inventory";
import { ParseCache } from "../parse/parse-cache.js";
import { mergeCopies, rulesOf } from "../parse/rules-of.js";
import type { Rule, RuleScope } from "../rule.js";
import type { Location } from "./locations.js";
import { isInside, type Workspace } from "./workspace.js";

/** The rules in force, outermost file first. */
export interface RuleSet {
  rules: Rule[];
  /** The files that were read, with their sizes. */
  files: { path: string; bytes: number }[];
  diagnostics: Diagnostic[];
}

const MAX_FILE_BYTES = 1024 * 1024;
/** Claude Code follows four. */
const MAX_IMPORT_HOPS = 5;
const PROSE_FILE = /\.(?:md|mdc|mdx|markdown|txt)$/i;

const slashed = (path: string): string => path.replaceAll(sep, "/");

function realFile(file: string): string | undefined {
  try {
    return statSync(file).isFile() ? realpathSync.native(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads rule files and follows their imports. */
class FileReader {
  readonly result: RuleSet = { rules: [], files: [], diagnostics: [] };
  readonly #workspace: Workspace;
  readonly #cache: ParseCache;
  readonly #seen = new Set<string>();

  constructor(workspace: Workspace, cache: ParseCache) {
    this.#workspace = workspace;
    this.#cache = cache;
  }

  /** `importers` are the real paths of the files that led here, and `inherited` is their scope. */
  async read(location: Location, importers: string[] = [], inherited?: RuleScope): Promise<void> {
    const shown = this.#shown(location.file);
    const real = realFile(location.file);
    if (!real)
      return this.#warn("rule_file_unreadable", shown, "is not a readable file. Repair or remove it.");
    const refusal = this.#refusal(real, location);
    if (refusal)
      return this.#warn(
        refusal.code,
        shown,
        `links to ${refusal.what}, so it was not read. Copy the rules in.`,
      );
    const key = `${real} ${JSON.stringify(inherited ?? { folder: location.folder })}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);

    const bytes = this.#bytes(real, shown);
    if (!bytes) return;
    const parsed = await this.#cache.parse(bytes, decodeText);
    if (!parsed) return this.#warn("rule_file_binary", shown, "is not text. Save it as UTF-8.");
    // Its globs are relative to a folder above the root, so they cannot be matched from here.
    if (location.origin === "above" && parsed.frontMatter.globs && !parsed.frontMatter.alwaysApply) return;
    const { rules, scope, diagnostics } = rulesOf(parsed, shown, inherited ?? { folder: location.folder });
    for (const rule of rules) this.result.rules.push(rule);
    if (!this.result.files.some(({ path }) => path === shown)) {
      this.result.files.push({ path: shown, bytes: bytes.length });
      this.result.diagnostics.push(...diagnostics);
    }
    for (const mention of parsed.mentions) await this.#follow(mention, location, [...importers, real], scope);
  }

  async #follow(mention: string, from: Location, importers: string[], scope: RuleScope): Promise<void> {
    const target = mention.replaceAll("\\", "/").replace(/#.*/, "");
    const isProse = PROSE_FILE.test(target);
    // Other files, such as @package.json, are context and hold no rules.
    if (!isProse && /[^/]\.\w+$/.test(target)) return;
    const file = target.startsWith("~/")
      ? join(this.#workspace.home, target.slice(2))
      : resolve(dirname(from.file), target);
    const skip = (code: string, why: string): void =>
      this.#warn(code, this.#shown(from.file), `imports ${target}, ${why}`);
    const real = realFile(file);
    const refusal = this.#refusal(real ?? file, from);
    // An @ also marks people, decorators and npm scopes.
    if (!real && !isProse) return;
    if (refusal) return skip(refusal.code, `which is ${refusal.what} and was not read. Copy the rules in.`);
    if (!real) return skip("rule_import_missing", "which does not exist. Correct the path.");
    if (importers.includes(real))
      return skip("rule_import_loop", "which leads back to it. Each file was read once. Remove one import.");
    if (importers.length > MAX_IMPORT_HOPS) {
      return skip(
        "rule_import_too_deep",
        `which is over ${MAX_IMPORT_HOPS} imports away and was not read. Import it directly.`,
      );
    }
    await this.read({ ...from, file }, importers, scope);
  }

  #refusal(file: string, { origin }: Location): { code: string; what: string } | undefined {
    const { top } = this.#workspace;
    if (origin !== "user" && !isInside(top, file))
      return { code: "rule_outside_repository", what: "a file outside the repository" };
    const path = slashed(isInside(top, file) ? relative(top, file) : relative(this.#workspace.home, file));
    const isPrivate = /(?:^|\/)\.git\//i.test(path) || classifyPath(path).role === "sensitive";
    return isPrivate ? { code: "rule_file_sensitive", what: "a sensitive file" } : undefined;
  }

  #bytes(real: string, shown: string): Uint8Array | undefined {
    try {
      if (statSync(real).size <= MAX_FILE_BYTES) return readFileSync(real);
      this.#warn("rule_file_too_large", shown, "is over 1 MB and was not read. Split it.");
    } catch {
      this.#warn("rule_file_unreadable", shown, "cannot be read. Check its permissions.");
    }
    return undefined;
  }

  #shown(file: string): string {
    const { root, top, home } = this.#workspace;
    if (isInside(top, file)) return slashed(relative(root, file));
    return slashed(isInside(home, file) ? `~/${relative(home, file)}` : file);
  }

  #warn(code: string, path: string, message: string): void {
    const diagnostic: Diagnostic = {
      code,
      severity: "warning",
      message: `${path} ${message}`,
      paths: [path],
    };
    const { diagnostics } = this.result;
    if (!diagnostics.some((each) => each.message === diagnostic.message)) diagnostics.push(diagnostic);
  }
}

/** Reads the files in order. Where the user's file and the repository's state one rule, the latter is cited. */
export async function readRuleFiles(
  workspace: Workspace,
  locations: readonly Location[],
  cacheFolder: string | undefined,
): Promise<RuleSet> {
  const cache = new ParseCache(cacheFolder);
  const reader = new FileReader(workspace, cache);
  let users: Rule[] = [];
  for (const location of locations) {
    await reader.read(location);
    if (location.origin === "user") users = [...reader.result.rules];
  }
  cache.save();
  const ours = new Set(reader.result.rules.slice(users.length).map(({ id }) => id));
  const copies = users.filter(({ id }) => ours.has(id));
  const ordered = [
    ...users.filter(({ id }) => !ours.has(id)),
    ...reader.result.rules.slice(users.length),
    ...copies,
  ];
  return { ...reader.result, rules: mergeCopies(ordered) };
}
