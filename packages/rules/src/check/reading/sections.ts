import { languagesIn } from "../../mentions.js";
import { isCommon, termsOf } from "../../select/terms.js";
import type { Clause } from "./clauses.js";

/** What a section of rules for all code may be called, besides the words that fit any project. */
const GENERAL = `anti absolute always assertion async ai assistant banned basic bad boundaries build changelog changeset checklist
  concurrency constraint contributor contribution core critical cycle dates dependency docs docstring documentation done dos essential
  etiquette exception expectation forbidden formatting gate generated git golden gotcha hard hook hygiene idiom indentation key
  language layer length linting linter logging manager management mandatory maintainability mistake misc naming organization other
  paths philosophy pitfall policy pr pre-commit preference principle process prohibited pull readability reference reminder request
  requirement restriction safety secret security setup shell structure submitting syntax things tip tool tooling typical typing
  universal annotation architecture validation verification whitespace`;
/** A longer one is a sentence that leads into a list. */
const MAX_HEADING_WORDS = 6;

/** Names some of the code, as "Reducers" or "Parser conventions" does. "Clock access" only names a topic. */
const PLACE =
  /[^s]s\W*$|^\W*(?:the|in|for|when|on)\b|\b(?:front-?end|back-?end|server|client|cli|ui|layer|package|module|code|side|mode|app)\b/i;

let general: Set<string> | undefined;

/**
 * For each heading or label that may confine a clause, its particular terms. Under "Hot paths" or "Releasing", a
 * breach is certain only in a file whose path has one of them. With `onlyPlaces`, a mere topic is passed over.
 */
export function subjectsOf({ context, prose, text, condition }: Clause, onlyPlaces: boolean): string[][] {
  general ??= new Set(termsOf(GENERAL));
  // A heading that the rule repeats in its code is only its topic, as "Fetch" is of "never use `fetch`".
  // So is one that the clause repeats in its words, since those are read for limits themselves.
  const own = termsOf(`${prose.match(/`[^`]+`/g)?.join(" ") ?? ""} ${condition} ${text}`);
  return context
    .filter((heading) => !onlyPlaces || PLACE.test(heading))
    .filter((heading) => heading.split(" ").length <= MAX_HEADING_WORDS && languagesIn(heading).length === 0)
    .map((heading) =>
      termsOf(heading).filter(
        (term) => /^\p{L}{2}/u.test(term) && !isCommon(term) && !general?.has(term) && !own.includes(term),
      ),
    )
    .filter((terms) => terms.length > 0);
}
