export type { Finding } from "./doctor/check.js";
export { type DiagnoseOptions, type Diagnosis, diagnose } from "./doctor/diagnose.js";
export { type Offer, offeredClients } from "./install/choose-clients.js";
export { type InstallResult, installClients, uninstallClients } from "./install/install-clients.js";
export type { InstallOptions } from "./install/options.js";
