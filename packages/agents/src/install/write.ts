import { randomBytes } from "node:crypto";
import {
  chmodSync,
  chownSync,
  existsSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@firstread/contracts";
import { listFolder, removeDrafts, writeWhole } from "@firstread/state";
import { codeOf, foldersAbove, readIfPresent } from "./disk.js";

/** One file's bytes now and afterwards; undefined stands for no file. */
export interface Write {
  path: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  isReceipt?: boolean;
  /** Whether a new file is made executable. */
  isProgram?: boolean;
}

/** What a plan does to the disk. */
export interface Work {
  writes: Write[];
  /** What a killed run left beside the clients' files. */
  leftovers: string[];
  emptiedFolders: { path: string; receipt: string }[];
}

/** A staged file, or its draft. In a user's folder only a name of our own shows that a file may be removed. */
const STAGED_NAME = /^\.firstread-[0-9a-f]{12}\.tmp(?:\.\d+)?$/;

/** The staged files in a folder. */
export function findLeftovers(folder: string): string[] {
  return listFolder(folder).flatMap((name) => (STAGED_NAME.test(name) ? join(folder, name) : []));
}

/** Writes the new bytes beside the file. Undefined when a rename would lose a hard link or the owner. */
function stage(path: string, bytes: Buffer, isProgram = false): string | undefined {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && old.nlink > 1) return undefined;
  const staged = join(dirname(path), `.firstread-${randomBytes(6).toString("hex")}.tmp`);
  try {
    writeWhole(staged, bytes, { durable: true, shared: !old });
    const made = statSync(staged);
    if (old && (made.uid !== old.uid || made.gid !== old.gid)) chownSync(staged, old.uid, old.gid);
    if (old) chmodSync(staged, old.mode & 0o7777);
    // Whoever may read it may run it.
    else if (isProgram) chmodSync(staged, made.mode | ((made.mode & 0o444) >> 2));
    return staged;
  } catch (error) {
    if (existsSync(staged)) rmSync(staged);
    if (old && (codeOf(error) === "EPERM" || codeOf(error) === "EACCES")) return undefined;
    throw error;
  }
}

function put({ path, isReceipt }: Write, bytes: Buffer | undefined, staged?: string): void {
  if (!bytes) rmSync(path, { force: true });
  else if (isReceipt) writeWhole(path, bytes, { durable: true });
  else if (staged) renameSync(staged, path);
  else writeFileSync(path, bytes);
}

function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}

function checkUnchanged({ path, before }: Write): void {
  const now = readIfPresent(path);
  if (now && before ? now.equals(before) : now === before) return;
  throw new InputError(
    "file_changed",
    `${path} changed just now, so nothing was written. Run the command again.`,
  );
}

/** Carries out a plan: all of it, or after an error none of it. Each file is replaced in one step. */
export function applyPlan({ work: { writes, leftovers, emptiedFolders } }: { work: Work }): void {
  const staged = new Map<Write, string | undefined>();
  const done: Write[] = [];
  const newFolders = writes.flatMap(({ path }) => foldersAbove(path)).filter((folder) => !existsSync(folder));
  const commit = (some: Write[]): void => {
    for (const write of some) checkUnchanged(write);
    for (const write of some) {
      put(write, write.after, staged.get(write));
      done.push(write);
    }
  };
  for (const path of leftovers) rmSync(path, { force: true });
  const receipts = writes.filter(({ isReceipt, after }) => isReceipt && after);
  const others = writes.filter((write) => !receipts.includes(write));
  if (receipts[0]) removeDrafts(dirname(receipts[0].path));
  try {
    // Receipts go first: after a kill, one without its edit does no harm, and each new folder has one.
    commit(receipts);
    for (const write of others)
      if (write.after) staged.set(write, stage(write.path, write.after, write.isProgram));
    commit(others);
  } catch (error) {
    for (const temporary of staged.values()) if (temporary) rmSync(temporary, { force: true });
    for (const write of done.reverse()) {
      put(
        write,
        write.before,
        write.before && !write.isReceipt ? stage(write.path, write.before) : undefined,
      );
    }
    for (const folder of newFolders.sort((a, b) => b.length - a.length)) removeIfEmpty(folder);
    throw error;
  }
  for (const { path, receipt } of emptiedFolders) if (removeIfEmpty(path)) rmSync(receipt, { force: true });
}
