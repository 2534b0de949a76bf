// env-paths reads this process's home and variables once, so it cannot answer for another environment.
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

/** Where Firstread keeps its state, always outside the repository. */
export interface StateFolders {
  /** Disposable. */
  cache: string;
  /** The user's own data. */
  data: string;
}

function platformFolders(env: NodeJS.ProcessEnv): StateFolders {
  const home = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  if (process.platform === "win32") {
    const local = env.LOCALAPPDATA || join(home, "AppData", "Local");
    return { cache: join(local, "firstread", "cache"), data: join(local, "firstread", "data") };
  }
  const [cache, data] =
    process.platform === "darwin"
      ? ["Library/Caches", "Library/Application Support"]
      : [".cache", ".local/share"];
  return { cache: join(home, cache, "firstread"), data: join(home, data, "firstread") };
}

/** The folders named by `FIRSTREAD_HOME`, else by the XDG variables, else the platform's usual ones. */
export function stateFolders(env: NodeJS.ProcessEnv = process.env): StateFolders {
  if (env.FIRSTREAD_HOME)
    return { cache: resolve(env.FIRSTREAD_HOME, "cache"), data: resolve(env.FIRSTREAD_HOME, "data") };
  // The XDG specification says to ignore a relative path.
  const below = (base: string | undefined): string | undefined =>
    base && isAbsolute(base) ? join(base, "firstread") : undefined;
  const usual = platformFolders(env);
  return { cache: below(env.XDG_CACHE_HOME) ?? usual.cache, data: below(env.XDG_DATA_HOME) ?? usual.data };
}
