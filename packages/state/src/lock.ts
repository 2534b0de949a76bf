// The lock names its holder, so a killed one is noticed at once and a busy one is left alone.
// proper-lockfile has only a timer to tell the two apart, which synchronous work stops.
import { closeSync, openSync, readFileSync, rmSync, statSync, utimesSync, writeSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, makePrivateFolder } from "./files.js";

const HEARTBEAT_MS = 1000;
const POLL_MS = 10;
/** A lock that has been silent this long is abandoned, even if its process id is alive or on another machine. */
const ABANDONED_MS = 60_000;
/** How long a lock may lack its owner's name, which is written just after it is created. */
const UNSIGNED_MS = 2000;

function isAbandoned(lockFile: string, abandonedMs: number): boolean {
  try {
    // A clock that was set back leaves times in the future.
    const silence = Math.abs(Date.now() - statSync(lockFile).mtimeMs);
    const [host, pid] = readFileSync(lockFile, "utf8").split("\n");
    if (silence > (pid ? abandonedMs : UNSIGNED_MS)) return true;
    if (host === hostname() && pid) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

/** False when the file exists. On a full disk it leaves no empty lock for others to wait on. */
function create(lockFile: string, signature: string): boolean {
  let descriptor: number;
  try {
    descriptor = openSync(lockFile, "wx", 0o600);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  try {
    writeSync(descriptor, signature);
    return true;
  } catch (error) {
    rmSync(lockFile, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Several processes see an abandoned lock at once. A second lock stops the slower from removing the winner's new one. */
function removeAbandoned(lockFile: string, signature: string, abandonedMs: number): void {
  const guard = `${lockFile}.removal`;
  if (isAbandoned(guard, abandonedMs)) rmSync(guard, { force: true });
  if (!create(guard, signature)) return;
  try {
    if (isAbandoned(lockFile, abandonedMs)) rmSync(lockFile, { force: true });
  } finally {
    rmSync(guard, { force: true });
  }
}

/**
 * Gives the function that unlocks, or undefined while another holds the lock. A holder that has been silent for
 * `abandonedMs` loses it. Throws if the folder cannot be written.
 */
export function tryLock(lockFile: string, abandonedMs: number = ABANDONED_MS): (() => void) | undefined {
  const signature = `${hostname()}\n${process.pid}\n${Math.random()}`;
  if (isAbandoned(lockFile, abandonedMs)) removeAbandoned(lockFile, signature, abandonedMs);
  if (!create(lockFile, signature)) return undefined;

  // A process that was suspended for long may wake to find that the lock has passed to another.
  const ifStillOurs = (act: () => void): void => {
    try {
      if (readFileSync(lockFile, "utf8") === signature) act();
    } catch {}
  };
  const touch = (): void => utimesSync(lockFile, new Date(), new Date());
  const heartbeat = setInterval(() => ifStillOurs(touch), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    ifStillOurs(() => rmSync(lockFile));
  };
}

/** Waits for the lock, making its folder if need be, and gives the function that unlocks. */
export async function waitForLock(lockFile: string): Promise<() => void> {
  for (;;) {
    makePrivateFolder(dirname(lockFile));
    const unlock = tryLock(lockFile);
    if (unlock) return unlock;
    await setTimeout(POLL_MS);
  }
}
