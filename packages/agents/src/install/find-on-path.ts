import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { Setup } from "./setup.js";

type System = Pick<Setup, "env" | "platform">;

/** Where a program may be. The folders that npm and npx add to PATH for one run do not count: a client will lack them. */
export function placesOnPath(name: string, { env, platform }: System): string[] {
  const isWindows = platform === "win32";
  const { delimiter, isAbsolute, join } = isWindows ? win32 : posix;
  // On Windows a variable's name has any case, and a folder may be in quotes.
  const list = isWindows
    ? Object.entries(env)
        .find(([variable]) => variable.toUpperCase() === "PATH")?.[1]
        ?.replaceAll('"', "")
    : env.PATH;
  return (list ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/[\\/]node_modules[\\/]\.bin[\\/]?$/.test(folder))
    .flatMap((folder) =>
      (isWindows ? [".cmd", ".exe", ".bat"] : [""]).map((ending) => join(folder, name + ending)),
    );
}

/** A program's path. */
export function findOnPath(name: string, system: System): string | undefined {
  return placesOnPath(name, system).find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return statSync(path).isFile();
    } catch {
      return false;
    }
  });
}
