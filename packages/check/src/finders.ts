import type { Finder } from "./change.js";
import { missingCompanions } from "./companions.js";
import { missingTranslations } from "./locales.js";
import { missingMigrations } from "./migrations.js";
import { callsThatNoLongerFit } from "./references/calls.js";
import { importsOfDeleted, importsOfNothing } from "./references/imports.js";
import { removedKeys, unknownKeys, unusedKeys } from "./references/keys.js";
import { unknownProps, unknownResults } from "./references/props.js";
import { unknownMembers } from "./references/qualified.js";
import { removedButUsed, withdrawnButUsed } from "./references/removed.js";
import { unknownNames } from "./references/unknown.js";
import { missedSiblings } from "./siblings.js";
import { staleNames, staleStrings, unchangedTwins } from "./twins.js";
import { unansweredNames } from "./unanswered.js";
import { orphans, unreadValues } from "./unread.js";
import { unusedAdditions } from "./unused.js";

/** The finders of what a change broke in other places. These also run after each edit. */
export const BREAKAGES: Finder[] = [
  importsOfDeleted,
  removedButUsed,
  withdrawnButUsed,
  callsThatNoLongerFit,
  removedKeys,
];

/** The finders of what it lacks, with the most often right first. */
export const OMISSIONS: Finder[] = [
  importsOfNothing,
  unknownProps,
  unknownResults,
  unknownKeys,
  unknownMembers,
  unknownNames,
  missingMigrations,
  missingCompanions,
  missingTranslations,
  missedSiblings,
  unusedAdditions,
  unusedKeys,
  unreadValues,
  unansweredNames,
  staleStrings,
  staleNames,
  orphans,
  unchangedTwins,
];
