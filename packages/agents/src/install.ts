// An entry of its own, so that a hook never loads the parsers for config files.

export { findOnPath } from "./install/find-on-path.js";
export { type ClientStatus, inspectClients, type PartStatus } from "./install/inspect.js";
export {
  type InstallPlan,
  planInstall,
  planUninstall,
} from "./install/plan.js";
export { CLIENT_NAMES, type ClientName, type PartKind, type Setup } from "./install/setup.js";
export { applyPlan } from "./install/write.js";
