export { type StateFolders, stateFolders } from "@firstread/state";
export { cleanCache } from "./cache/clean.js";
export type { StoreStatus } from "./inspect.js";
export { openStore, type Store, type StoreOptions, type UseOptions } from "./store.js";
export { withIndex } from "./with-index.js";
