import { type RepoIndex, refuseUnknownOptions } from "@firstread/contracts";
import { openStore, type StoreOptions } from "./store.js";

/** Runs `work` on a folder's current index, then closes it. To ask more than once, keep an {@link openStore}. */
export async function withIndex<Result>(
  folder: string,
  work: (index: RepoIndex) => Result | Promise<Result>,
  options: Pick<StoreOptions, "cacheFolder" | "onProgress"> = {},
): Promise<Result> {
  refuseUnknownOptions("withIndex", options, { cacheFolder: true, onProgress: true });
  const store = openStore(folder, options);
  try {
    return await store.use(work);
  } finally {
    store.close();
  }
}
