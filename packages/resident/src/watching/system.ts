import { readFileSync, statfsSync } from "node:fs";

/** What the system lets a watcher rely on. */
export interface WatchLimits {
  /** The most folders that this process may watch, over all working trees. */
  watches: number;
  /** After this many events between two barriers, some may have been dropped. */
  events: number;
}

/** Watches are shared by all of a user's programs, and an editor needs them too. */
const SHARE_OF_WATCHES = 0.25;
/** Well short of the queue's length, since the events of a watch that has been closed are not counted. */
const SHARE_OF_QUEUE = 0.25;

/** Local file systems, by their magic numbers. On others, such as a network's or a host's, a change may bring no event. */
const PROVEN_FILE_SYSTEMS = new Map([
  [0xef53, "ext"],
  [0x58465342, "xfs"],
  [0x9123683e, "btrfs"],
  [0xf2f52010, "f2fs"],
  [0x2fc12fc1, "zfs"],
  [0x01021994, "tmpfs"],
  [0x794c7630, "overlayfs"],
]);

/** Undefined where events are not known to keep their order, which is everywhere but on Linux. */
export function readWatchLimits(): WatchLimits | undefined {
  const read = (name: string): number => Number(readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8"));
  try {
    return {
      watches: read("max_user_watches") * SHARE_OF_WATCHES,
      events: read("max_queued_events") * SHARE_OF_QUEUE,
    };
  } catch {
    return undefined;
  }
}

/** Whether every change in a folder brings an event. */
export function reportsEveryChange(folder: string | Buffer): boolean {
  return PROVEN_FILE_SYSTEMS.has(statfsSync(folder).type);
}
