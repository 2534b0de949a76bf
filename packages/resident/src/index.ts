export { findResident, type ResidentState } from "./calling/find-resident.js";
export type { Status } from "./protocol.js";
export { openResident, type Resident } from "./resident.js";
