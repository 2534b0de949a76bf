// Clients start their shell commands in sessions of their own, so ending one process group is not enough.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

interface Entry {
  id: number;
  parent: number;
  group: number;
  /** Known only on Linux. */
  hasNoTerminal?: boolean;
}

/** What tells a command's processes from all others. */
interface ProcessTree {
  /** The command's own id, which is also that of its group. */
  leader: number;
  /** The real path of a folder that was made for the command alone. */
  folder: string;
  /** Ids that were in use before it started. */
  older: ReadonlySet<number>;
}

/** A process may end between being listed and being used. */
function unlessGone<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The ids of all processes, on Linux. */
export function processIds(): number[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc").map(Number).filter(Number.isInteger);
}

function listProcesses(): Entry[] {
  if (process.platform !== "linux") {
    const table = spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" }).stdout ?? "";
    return [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, id, parent, group]) => ({
      id: Number(id),
      parent: Number(parent),
      group: Number(group),
    }));
  }
  return processIds().flatMap((id) => {
    const stat = unlessGone(() => readFileSync(`/proc/${id}/stat`, "latin1"));
    if (!stat) return [];
    const [, parent, group, , terminal] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { id, parent: Number(parent), group: Number(group), hasNoTerminal: terminal === "0" };
  });
}

/** A daemon has left both its parent and its group. It is new, has been adopted, and works in the folder. */
function daemonsOf({ folder, older }: ProcessTree, all: Entry[]): Entry[] {
  const adopters = new Set([1]);
  for (let id: number | undefined = process.ppid; id && !adopters.has(id); ) {
    adopters.add(id);
    id = all.find((entry) => entry.id === id)?.parent;
  }
  return all.filter(
    ({ id, parent, hasNoTerminal }) =>
      hasNoTerminal &&
      adopters.has(parent) &&
      !older.has(id) &&
      `${unlessGone(() => readlinkSync(`/proc/${id}/cwd`))}/`.startsWith(`${folder}/`),
  );
}

/** Ends a command and all that it started. Synchronous, so that it can also run as this process exits. */
export function endTree(tree: ProcessTree): void {
  const members = new Set<number>();
  // Each is stopped first: a killed parent would hide its children, and a running one could start more.
  for (let known = -1; known < members.size; ) {
    known = members.size;
    const all = listProcesses();
    const related = all.filter(
      ({ parent, group }) => group === tree.leader || members.has(parent) || members.has(group),
    );
    for (const { id } of [...related, ...daemonsOf(tree, all)]) {
      if (!members.has(id)) unlessGone(() => process.kill(id, "SIGSTOP"));
      members.add(id);
    }
  }
  for (const id of [-tree.leader, ...members]) unlessGone(() => process.kill(id, "SIGKILL"));
}
