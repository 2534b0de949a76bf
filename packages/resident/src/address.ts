import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { posix, win32 } from "node:path";
import { makePrivateFolder, nameFor, stateFolders } from "@firstread/state";

/** Set by the build. Source that is run as it stands has none. */
declare const ENGINE_DIGEST: string | undefined;

/** What a socket's path may take on macOS, which allows least. */
const LONGEST_SOCKET_PATH = 103;

/** What decides where a working tree's resident listens. */
export interface Host {
  platform: NodeJS.Platform;
  /** A home folder may be shared between machines, and a socket is not. */
  name: string;
  user: number | undefined;
  cacheFolder: string;
  temporaryFolder: string;
  build: string;
}

/** Where a working tree's resident listens. */
export interface Address {
  /** Owner-only. It also holds the lock of the claim, and the watcher's markers. */
  folder: string;
  /** In `folder`: the socket, or on Windows a file with the pipe's name. */
  file: string;
  isPipe: boolean;
}

function thisHost(): Host {
  return {
    platform: process.platform,
    name: hostname(),
    user: process.getuid?.(),
    cacheFolder: stateFolders().cache,
    temporaryFolder: tmpdir(),
    build: typeof ENGINE_DIGEST === "string" ? ENGINE_DIGEST : "source",
  };
}

/** There is one for each working tree, cache and build, so a program never meets a resident of another version. */
export function addressOf(root: string, host: Host = thisHost()): Address {
  const isPipe = host.platform === "win32";
  const { join } = isPipe ? win32 : posix;
  const identity = JSON.stringify([root, host.cacheFolder, host.build, host.name]);
  const name = nameFor(identity);
  const usual = join(host.cacheFolder, "run");
  const fits = isPipe || Buffer.byteLength(join(usual, name)) <= LONGEST_SOCKET_PATH;
  const folder = fits ? usual : join(host.temporaryFolder, `firstread-${host.user}`);
  return { folder, file: join(folder, name), isPipe };
}

/** Why the address must not be used, if so. Whoever owns it could read the questions and choose the answers. */
export function distrustOf({ folder, file, isPipe }: Address): string | undefined {
  // Windows keeps a user's local folders private, and reports no owner.
  if (isPipe) return undefined;
  for (const path of [folder, file]) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.uid !== process.getuid?.()) return `${path} belongs to another user`;
    if (path === folder && (!stats.isDirectory() || (stats.mode & 0o077) !== 0))
      return `${path} is not a folder that only its owner may enter`;
  }
  return undefined;
}

/** What to connect to. */
export function endpointOf({ file, isPipe }: Address): string {
  return isPipe ? readFileSync(file, "utf8") : file;
}

/** Makes the folder, and throws if the address must not be used. */
export function prepareFolder(address: Address): void {
  makePrivateFolder(address.folder);
  const distrust = distrustOf(address);
  if (distrust) throw new Error(distrust);
}

/** What to listen on. Pipes' names are common to all users, so each is new and cannot be guessed. */
export function newEndpoint({ file, isPipe }: Address): string {
  if (!isPipe) return file;
  const pipe = `\\\\.\\pipe\\firstread-${crypto.randomUUID()}`;
  writeFileSync(file, pipe);
  return pipe;
}
