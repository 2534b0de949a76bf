export { listFolder, makePrivateFolder, removeDrafts, type WriteOptions, writeWhole } from "./files.js";
export { type StateFolders, stateFolders } from "./folders.js";
export { tryLock, waitForLock } from "./lock.js";
export { nameFor } from "./names.js";
export {
  currentFields,
  parseRecord,
  type RecordFormat,
  readRecord,
  type StoredRecord,
  writeRecord,
} from "./records.js";
