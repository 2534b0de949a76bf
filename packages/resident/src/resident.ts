import { setFlagsFromString } from "node:v8";
import type { Repo } from "@firstread/compiler";
import { resolveRoot } from "@firstread/inventory";
import { WarmTree } from "./warm-tree.js";

/** Keeps working trees warm in this process, and answers other processes' questions about them. */
export interface Resident {
  /**
   * Indexes a working tree and keeps it until {@link close}. `isHolder` is false while another process
   * answers for it, and when no process can, for the reason in `trouble`.
   */
  warm(folder: string): Promise<{ isHolder: boolean; trouble?: string }>;
  /** Runs work on a working tree, which then stays warm for a while. The work must not close it. */
  use<Result>(folder: string, work: (repo: Repo) => Promise<Result>): Promise<Result>;
  /** Gives up the sockets and watches, and stops all indexing. Nothing else of a resident keeps a process alive. */
  close(): Promise<void>;
}

/** Reopening a stored index costs milliseconds, so few are kept. */
const MAX_OPEN = 4;
const IDLE_MS = 15 * 60_000;

interface Entry {
  tree: WarmTree;
  isKept: boolean;
  idleTimer: NodeJS.Timeout;
}

/** Makes this process a resident. It touches no working tree until one is named. */
export function openResident(): Resident {
  // A refresh leaves an old index as garbage, and by default the heap may quadruple before that is collected.
  setFlagsFromString("--heap-growing-percent=30");
  /** The least recently used comes first. */
  const entries = new Map<string, Entry>();

  async function drop(root: string): Promise<void> {
    const entry = entries.get(root);
    entries.delete(root);
    clearTimeout(entry?.idleTimer);
    await entry?.tree.close();
  }

  function dropIfFree(root: string): void {
    const entry = entries.get(root);
    if (entry && !entry.isKept && entry.tree.calls === 0) void drop(root);
  }

  function noteUse(root: string): void {
    const entry = entries.get(root);
    if (!entry) return;
    entries.delete(root);
    entries.set(root, entry);
    entry.idleTimer.refresh();
    for (const other of entries.keys()) if (entries.size > MAX_OPEN && other !== root) dropIfFree(other);
  }

  function entryOf(folder: string): Entry {
    const root = resolveRoot(folder);
    const entry = entries.get(root) ?? {
      tree: new WarmTree(root, () => noteUse(root)),
      isKept: false,
      idleTimer: setTimeout(() => dropIfFree(root), IDLE_MS).unref(),
    };
    entries.set(root, entry);
    return entry;
  }

  return {
    async warm(folder) {
      const entry = entryOf(folder);
      entry.isKept = true;
      return { isHolder: await entry.tree.warm(), trouble: entry.tree.trouble };
    },
    use: async (folder, work) => entryOf(folder).tree.use(work),
    async close() {
      await Promise.all([...entries.keys()].map(drop));
    },
  };
}
