// Compiling the program is about a fifth of a plan's time, so V8's bytecode for it is kept between runs.
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

/** Each installation and Node has files of its own, which must not pile up. One in use is just made again. */
const KEPT_MS = 7 * 24 * 3_600_000;

/**
 * V8 runs damaged bytecode unchecked, so a file holds its key and then the bytecode twice. Comparing the two
 * is quicker than loading node:crypto for a digest, which a hook would feel.
 */
function readBytecode(path: string, key: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const middle = (key.length + bytes.length) / 2;
    const bytecode = bytes.subarray(key.length, middle);
    const isSound = bytecode.length > 0 && bytecode.equals(bytes.subarray(middle));
    return isSound && bytes.toString("latin1", 0, key.length) === key ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** Tells installations apart. A clash only makes two of them replace each other's file. */
function tagOf(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** Compiles every function now, so that the bytecode serves whatever a later run does. */
function compileWhole(source: string, filename: string): Script {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return new Script(source, { filename });
  } finally {
    setFlagsFromString("--lazy");
  }
}

function removeOld(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (Date.now() - statSync(join(folder, name)).mtimeMs > KEPT_MS) rmSync(join(folder, name));
  }
}

/** Undefined where nothing can be written. The folder's parent is never made. */
function compileAndKeep(source: string, filename: string, path: string, key: string): Script | undefined {
  const draft = `${path}.${process.pid}.draft`;
  let script: Script | undefined;
  try {
    if (!statSync(dirname(path), { throwIfNoEntry: false })) mkdirSync(dirname(path), 0o700);
    // Tried first, since compiling everything is slow.
    closeSync(openSync(draft, "w", 0o600));
    try {
      script = compileWhole(source, filename);
      const bytecode = script.createCachedData();
      writeFileSync(draft, Buffer.concat([Buffer.from(key), bytecode, bytecode]));
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    removeOld(dirname(path));
  } catch {}
  return script;
}

/** Compiles the source that was made from a file, with the bytecode kept in `folder` if that is sound and current. */
export function compileCached(source: string, filename: string, folder: string): Script {
  const user = JSON.stringify([filename, process.execPath, process.execArgv, process.env.NODE_OPTIONS]);
  const path = join(folder, `${basename(filename)}-${tagOf(user)}`);
  // The inode and change time tie the bytecode to this installation: none that came from elsewhere is run.
  const { ino, size, mtimeMs, ctimeMs } = statSync(filename);
  const key = [process.version, process.arch, ino, size, mtimeMs, ctimeMs, "\n"].join();
  const cachedData = readBytecode(path, key);
  // V8 refuses what was made under other flags, and then compiles as usual.
  if (cachedData) return new Script(source, { filename, cachedData });
  return compileAndKeep(source, filename, path, key) ?? new Script(source, { filename });
}
