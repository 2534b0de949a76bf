import type { FileRole, Settings } from "@firstread/contracts";
import { classifyPath } from "../classify/classify-path.js";
import { doubtfulVendorFolder } from "../classify/hints.js";
import { hasBinaryName } from "../classify/language.js";
import { isSchemaDump, toolFolderOrigin } from "../classify/origin.js";
import { ordinaryRole } from "../classify/role.js";
import type { FolderRules } from "../rules/folder-rules.js";
import { PatternList } from "../rules/pattern-list.js";
import type { Entry } from "./findings.js";
import type { TrackedFiles } from "./tracked-files.js";

/** What decides about the entries of one folder. */
export interface Scope {
  rules: FolderRules;
  tracked: TrackedFiles | undefined;
  /** Git ignores the folder, so only tracked files count. */
  ignored: boolean;
  /** The last scan's verdicts may no longer hold. */
  stale: boolean;
}

type Judgement = Pick<Entry, "verdict" | "wanted">;

const isForeign = (role: FileRole) => role === "generated" || role === "vendored";
const isDoubtfulVendor = (path: string) =>
  doubtfulVendorFolder(path) !== undefined && !isForeign(classifyPath(path.replace("/vendor/", "/")).role);
const compile = (patterns: string[] | undefined) =>
  patterns?.length ? new PatternList(patterns) : undefined;

/** Decides, from paths and rules alone, what is ignored, what is skipped, and each file's role. */
export class Judge {
  readonly #root: string;
  readonly #include: PatternList | undefined;
  readonly #exclude: PatternList | undefined;
  readonly #roles: [PatternList, FileRole][];
  readonly #wantedNames: Set<string>;

  constructor(root: string, { include, exclude, roles = {} }: Settings) {
    this.#root = root;
    this.#include = compile(include);
    this.#exclude = compile(exclude);
    this.#roles = Object.entries(roles).map(([pattern, role]) => [new PatternList([pattern]), role]);
    this.#wantedNames = new Set(
      [...(include ?? []), ...Object.keys(roles)].flatMap((each) => each.split("/")),
    );
  }

  /** Judges an entry whose parent folder was let in. */
  async judge(path: string, { name, kind }: Entry, scope: Scope): Promise<Judgement> {
    const absolute = `${this.#root}/${path}`;
    const isFolder = kind === "folder";
    const plain = (verdict: Entry["verdict"]) => ({ verdict, wanted: false });
    if (name === ".git" || scope.rules.toolsIgnore(absolute, isFolder)) return plain("ignored");

    const ignored = scope.ignored || scope.rules.gitIgnores(absolute, isFolder);
    const trackedAs = ignored || isFolder ? await scope.tracked?.kindOf(absolute) : undefined;
    const tracked =
      trackedAs !== undefined && isFolder === (trackedAs === "folder" || trackedAs === "submodule");
    if (ignored && !tracked) return plain("ignored");
    if (this.#exclude?.decide(path, isFolder)) return plain("excluded");
    if (kind === "file") return this.#judgeFile(path, name, scope.rules);
    if (!isFolder) return plain(kind);

    const wanted = this.#wantedNames.has(name) || (this.#include?.covers(path, true) ?? false);
    if (trackedAs === "submodule") return { verdict: "submodule", wanted };
    if (tracked) return { verdict: ignored ? "ignored_but_tracked" : "tracked", wanted };
    return { verdict: (wanted ? undefined : toolFolderOrigin(name.toLowerCase())) ?? "untracked", wanted };
  }

  #judgeFile(path: string, name: string, rules: FolderRules): Judgement {
    const { role: byPath, language } = classifyPath(path);
    if (byPath === "sensitive") return { verdict: byPath, wanted: false };
    const ordinary = isForeign(byPath) ? ordinaryRole(path, language) : byPath;
    const generated = rules.attribute("generated", `${this.#root}/${path}`);
    const vendored = rules.attribute("vendored", `${this.#root}/${path}`);
    const declared = this.#roles.findLast(([patterns]) => patterns.covers(path))?.[1];
    const included = (this.#include?.covers(path) ?? false) || isSchemaDump(path);

    let role: FileRole = byPath;
    if (declared) role = declared;
    else if (generated) role = "generated";
    // Tests are marked as vendored to keep them out of language statistics.
    else if (vendored && byPath !== "test") role = "vendored";
    else if ((byPath === "generated" ? generated : vendored) === false) role = ordinary;
    // Its content decides, once it has been read.
    else if (byPath === "vendored" && isDoubtfulVendor(path)) role = ordinary;
    if (included && isForeign(role)) role = ordinary;

    const binary = role !== "sensitive" && !isForeign(role) && hasBinaryName(name.toLowerCase());
    return {
      verdict: binary ? "binary" : role,
      wanted:
        included ||
        declared !== undefined ||
        generated === false ||
        (vendored === false && byPath === "vendored"),
    };
  }
}
