import type { Check } from "./check.js";
import { clientsCheck } from "./clients.js";
import { cacheCheck, nodeCheck, parsersCheck } from "./installation.js";
import { memoryCheck } from "./memory.js";
import { gitCheck, indexCheck, repositoryCheck, settingsCheck } from "./repository.js";
import { residentCheck } from "./resident.js";

/** Everything that `doctor` checks, in the order shown. */
export const CHECKS: Check[] = [
  nodeCheck,
  parsersCheck,
  cacheCheck,
  repositoryCheck,
  gitCheck,
  settingsCheck,
  indexCheck,
  residentCheck,
  memoryCheck,
  clientsCheck,
];
