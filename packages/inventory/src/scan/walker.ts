import type { FileRole, SkippedFile, SkipReason } from "@firstread/contracts";
import { isPackageFolder } from "../classify/manifest.js";
import { locateGit } from "../git/locate.js";
import { RULE_FILES } from "../rules/rule-files.js";
import { listFolder } from "./disk.js";
import type { Entry } from "./findings.js";
import { withSlashes } from "./git-setup.js";
import type { Judge, Scope } from "./judge.js";
import type { Pacer } from "./pacer.js";
import type { StampBook } from "./stamp-book.js";
import { UNSETTLED } from "./stamps.js";
import type { WorkTrees } from "./work-trees.js";

/** A file that will be indexed unless its content says otherwise. */
export interface Candidate {
  path: string;
  role: FileRole;
  package: string;
  entry: Entry;
}

/** What a walk works with. */
interface WalkContext {
  root: string;
  maxFiles: number;
  judge: Judge;
  stamps: StampBook;
  workTrees: WorkTrees;
  pacer: Pacer;
  /** The folders of the last scan. */
  earlier: ReadonlyMap<string, Entry[]>;
}

const has = (entries: Entry[], name: string) => entries.some((entry) => entry.name === name);
const isRuleFile = ({ name, kind }: Entry) =>
  name[0] === "." && kind !== "folder" && RULE_FILES.includes(name);

/** Whether a folder's listing has the same entries that affect its other entries' verdicts. */
function sameControls(before: Entry[], after: Entry[]): boolean {
  const controls = (entries: Entry[]) =>
    entries.flatMap((entry) => (isRuleFile(entry) || entry.name === ".git" ? [entry.name, entry.kind] : []));
  return before === after || controls(before).join() === controls(after).join();
}

/** Walks the tree, listing only the folders that changed and judging only what is new. */
export class Walker {
  readonly folders = new Map<string, Entry[]>();
  readonly candidates: Candidate[] = [];
  readonly skipped: SkippedFile[] = [];
  /** The first file beyond the limit, where the walk stopped. */
  stoppedAt: string | undefined;
  readonly #context: WalkContext;

  constructor(context: WalkContext) {
    this.#context = context;
  }

  /** Visits a folder; the root has the path "" and no entry. */
  async visit(path: string, own: Entry | undefined, outer: Scope, outerPackage: string): Promise<void> {
    const { root, judge, stamps, workTrees, pacer, earlier, maxFiles } = this.#context;
    if (pacer.isDue()) await pacer.pause();
    const folder = path ? `${root}/${path}` : root;
    const entries = this.#list(path, folder, own);
    if (!entries) return;
    this.folders.set(path, entries);

    let scope = outer;
    if (own?.verdict === "ignored_but_tracked") scope = { ...outer, ignored: true };
    if (own?.verdict === "untracked" || own?.verdict === "submodule") {
      const isWorkTree = has(entries, ".git") && this.#isWorkTree(folder);
      const reason = this.#reasonToStayOut(own, entries, isWorkTree, outer);
      if (reason) {
        this.skipped.push({ path, reason });
        for (const entry of entries) entry.verdict = undefined;
        return;
      }
      if (isWorkTree) scope = await workTrees.enterNested(folder, outer);
      else if (has(entries, ".git")) scope = { ...outer, stale: true };
    }

    const ruleFiles = entries.filter(isRuleFile).map(({ name }) => name);
    let stale = scope.stale || !sameControls(earlier.get(path) ?? [], entries);
    for (const name of ruleFiles) stale = stamps.watch(`${folder}/${name}`) || stale;
    scope = { ...scope, stale, rules: scope.rules.enterFolder(folder, ruleFiles) };

    const prefix = path ? `${path}/` : "";
    const fileNames: string[] = [];
    for (const entry of entries) {
      if (stale || !entry.verdict) Object.assign(entry, await judge.judge(prefix + entry.name, entry, scope));
      if (entry.kind === "file" && entry.verdict !== "ignored") fileNames.push(entry.name);
    }
    const packageFolder = path && isPackageFolder(fileNames) ? path : outerPackage;

    for (const entry of entries) {
      if (this.stoppedAt !== undefined) return;
      const child = prefix + entry.name;
      switch (entry.verdict) {
        case undefined:
        case "ignored":
          break;
        case "tracked":
        case "untracked":
        case "ignored_but_tracked":
        case "submodule":
          await this.visit(child, entry, scope, packageFolder);
          break;
        case "source":
        case "test":
        case "docs":
        case "config":
        case "schema":
        case "other":
          if (this.candidates.length >= maxFiles) this.stoppedAt = child;
          else this.candidates.push({ path: child, role: entry.verdict, package: packageFolder, entry });
          break;
        default:
          this.skipped.push({ path: child, reason: entry.verdict });
      }
    }
  }

  #list(path: string, folder: string, own: Entry | undefined): Entry[] | undefined {
    const { stamps, earlier } = this.#context;
    const before = earlier.get(path);
    if (!stamps.watch(path) && before) return before;
    const entries = listFolder(folder);
    if (typeof entries === "string") {
      if (entries !== "denied") stamps.add(path, UNSETTLED);
      const reason = own?.verdict === "submodule" ? "submodule" : "unreadable";
      if (entries !== "gone") this.skipped.push({ path: path || ".", reason });
      return undefined;
    }
    if (!before) return entries;
    const known = new Map(before.map((entry) => [entry.name, entry]));
    return entries.map((entry) => {
      const old = known.get(entry.name);
      return old?.kind === entry.kind ? old : entry;
    });
  }

  #isWorkTree(folder: string): boolean {
    // A clone under way has its `.git` folder before it has a HEAD.
    this.#context.stamps.watch(`${folder}/.git/HEAD`);
    const location = locateGit(folder);
    return location !== undefined && withSlashes(location.workTree) === folder;
  }

  /** Why a folder that holds none of the project's tracked files is left out whole. */
  #reasonToStayOut(own: Entry, entries: Entry[], isWorkTree: boolean, outer: Scope): SkipReason | undefined {
    if (own.verdict === "submodule") return own.wanted && isWorkTree ? undefined : "submodule";
    if (own.wanted) return undefined;
    // In a plain folder of clones, the clones are all there is to read.
    if (isWorkTree) return outer.tracked ? "nested_repository" : undefined;
    if (has(entries, "pyvenv.cfg") || has(entries, "conda-meta")) return "vendored";
    return has(entries, "CACHEDIR.TAG") || has(entries, "CMakeCache.txt") ? "generated" : undefined;
  }
}
