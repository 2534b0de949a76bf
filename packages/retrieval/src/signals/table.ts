import { callSignal } from "./calls.js";
import {
  churnSignal,
  coChangeSignal,
  folderHistorySignal,
  followUpSignal,
  historySignal,
} from "./history.js";
import { kindSignal } from "./kind.js";
import { importSignal, testLinkSignal } from "./links.js";
import { definitionSignal, nameWordSignal, referenceSignal } from "./names.js";
import { namedSignal, pathSignal } from "./path.js";
import { reachSignal } from "./reach.js";
import { scopeSignal } from "./scope.js";
import type { DirectSignal, SpreadSignal } from "./shared.js";
import { stackSignal } from "./stack.js";
import { tellingWordSignal } from "./telling-words.js";
import { phraseSignal, quoteSignal, textSignal } from "./text.js";
import { titleSignal } from "./title.js";
import { wordingSignal } from "./wording.js";

/** A new signal is one line here, and counts once `firstread-bench train` has weighed it. */
export const DIRECT_SIGNALS: DirectSignal[] = [
  textSignal,
  titleSignal,
  phraseSignal,
  quoteSignal,
  pathSignal,
  scopeSignal,
  namedSignal,
  stackSignal,
  definitionSignal,
  nameWordSignal,
  referenceSignal,
  historySignal,
  tellingWordSignal,
  folderHistorySignal,
  followUpSignal,
  wordingSignal,
  churnSignal,
  kindSignal,
];

/** Signals that need the leaders of the first pass. */
export const SPREAD_SIGNALS: SpreadSignal[] = [
  importSignal,
  testLinkSignal,
  coChangeSignal,
  callSignal,
  reachSignal,
];
