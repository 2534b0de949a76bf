import type { Kind } from "../spec.js";
import { neverRun, run } from "./commands.js";
import { forbid, forbidImport, required } from "./content.js";
import type { CheckKind } from "./kind.js";
import { alsoChange, name, protect } from "./paths.js";

const KINDS: { [Name in Kind]: CheckKind<Name> } = {
  forbid,
  require: required,
  protect,
  name,
  forbidImport,
  alsoChange,
  run,
  neverRun,
};

/** The key that each kind of check has in a check file. */
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** The kind of check for a key. */
export const kindNamed = (kind: Kind): CheckKind<Kind> => KINDS[kind];
