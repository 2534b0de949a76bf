import { type Inventory, type InventoryFile, LIMITS, type Settings } from "@firstread/contracts";
import { classifyPath } from "../classify/classify-path.js";
import { doubtfulVendorFolder, hintedLanguage } from "../classify/hints.js";
import { languageOf } from "../classify/language.js";
import { ContentReader } from "./disk.js";
import { decodeFindings, encodeFindings, type Findings } from "./findings.js";
import { Judge } from "./judge.js";
import { Pacer } from "./pacer.js";
import { absentSubmodules, diagnose } from "./report.js";
import { StampBook } from "./stamp-book.js";
import { encodeState, type ScanState } from "./state.js";
import { type Candidate, Walker } from "./walker.js";
import { WorkTrees } from "./work-trees.js";

/** What to scan. The root is a real path, with `/`. */
interface ScanRequest {
  root: string;
  settingsKey: string;
  settings: Settings;
  onProgress: ((done: number, total: number) => void) | undefined;
}

/** The last scan, and the positions of its stamps that no longer hold. */
interface EarlierScan {
  state: ScanState;
  changed: ReadonlySet<number>;
}

/** A repository's settings may lower a limit, and never raise it. */
export function limitOf(settings: Settings, name: "maxFiles" | "maxFileBytes"): number {
  return Math.min(settings.limits?.[name] ?? Infinity, LIMITS[name]);
}

const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);

function recall(root: string, earlier: EarlierScan | undefined): { known: Findings; stamps: StampBook } {
  if (!earlier) {
    return { known: { folders: new Map(), indexes: new Map() }, stamps: new StampBook(root) };
  }
  const { state, changed } = earlier;
  return { known: decodeFindings(state.findings), stamps: new StampBook(root, state.stamps, changed) };
}

function collect(candidates: readonly Candidate[], skipped: Inventory["skipped"]): InventoryFile[] {
  const files: InventoryFile[] = [];
  const ownVendorFolders = new Set(
    candidates.flatMap(({ path, entry: { content } }) =>
      typeof content === "object" && content.hint === "uses_project" ? [doubtfulVendorFolder(path)] : [],
    ),
  );
  const isCopied = (path: string): boolean => {
    const folder = doubtfulVendorFolder(path);
    return folder !== undefined && !ownVendorFolders.has(folder) && classifyPath(path).role === "vendored";
  };
  for (const { path, role, package: packageFolder, entry } of candidates) {
    const { content } = entry;
    if (content === undefined) continue;
    if (!entry.wanted && isCopied(path)) {
      skipped.push({ path, reason: "vendored" });
    } else if (typeof content === "string") {
      skipped.push({ path, reason: content });
    } else if (content.looksGenerated && !entry.wanted) {
      skipped.push({ path, reason: "generated" });
    } else {
      const hinted = hintedLanguage(content.hint);
      const language = hinted ?? languageOf(entry.name.toLowerCase());
      const isSource = hinted ? role === "other" : role === "test" && content.hint === "holds_no_tests";
      files.push({
        path,
        role: isSource && !entry.wanted ? "source" : role,
        language,
        package: packageFolder,
        hash: content.hash,
      });
    }
  }
  return files.sort(byPath);
}

/** Walks the tree and reads the files that are new or changed. `encode` gives the state for next time. */
export async function scan(
  { root, settingsKey, settings, onProgress }: ScanRequest,
  earlier?: EarlierScan,
): Promise<{ inventory: Inventory; encode: () => Buffer }> {
  const maxFiles = limitOf(settings, "maxFiles");
  const reader = new ContentReader(root, limitOf(settings, "maxFileBytes"));

  const { known, stamps } = recall(root, earlier);
  const pacer = new Pacer();
  const workTrees = new WorkTrees(stamps, known.indexes);
  const judge = new Judge(root, settings);
  const walker = new Walker({ root, maxFiles, judge, stamps, workTrees, pacer, earlier: known.folders });
  const scope = await workTrees.enterRoot(root);
  if (scope) await walker.visit("", undefined, scope, ".");
  const indexUnreadable = workTrees.retryFailed();

  const unread = walker.candidates.filter(({ path, entry }) => !(entry.content && stamps.keep(path)));
  for (const [done, { path, entry }] of unread.entries()) {
    if (pacer.isDue()) await pacer.pause();
    const { content, stamp } = reader.read(path);
    entry.content = content;
    stamps.add(path, stamp);
    onProgress?.(done + 1, unread.length);
  }

  const findings = { folders: walker.folders, indexes: workTrees.indexes };
  const skipped = [...walker.skipped, ...absentSubmodules(root, findings)];
  const files = collect(walker.candidates, skipped);
  skipped.sort(byPath);
  const { stoppedAt } = walker;
  const diagnostics = diagnose({ skipped, maxFiles, stoppedAt, rootIgnored: !scope, indexUnreadable });
  const encode = () => {
    const premises = { root, settings: settingsKey, git: workTrees.setups };
    return encodeState({ premises, stamps: stamps.finish(), findings: encodeFindings(findings) });
  };
  return { inventory: { files, skipped, diagnostics }, encode };
}
