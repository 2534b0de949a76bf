// An entry of its own: unlike the rest of the package, this writes in the project and runs a program.
export { RULER_PACKAGE } from "./ruler/agents.js";
export { applySync } from "./ruler/apply-sync.js";
export { planSync, type SyncOptions, type SyncPlan } from "./ruler/plan-sync.js";
export { findRuler, installRuler } from "./ruler/program.js";
