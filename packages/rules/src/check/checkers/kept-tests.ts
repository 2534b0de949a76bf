import type { ChangedFile, Side } from "../changed-file.js";
import { type Checker, found, UNRELATED } from "../checker.js";
import { limitsOf } from "../reading/limits.js";

const BAN =
  /^never (?:delete|remove)(?:(?:,| or)+ \w+)* (?:(?:any|an?|the|existing|failing|or) )*tests?(?: cases?)?(?: (?:just )?to (?:make|get) .*)?((?: |,).*)?$/i;
const TEST_CASE =
  /^\s*(?:(?:x?it|test|specify)(?:\.\w+)* ?[("']|(?:async )?def test|func (?:\(.*\) )?[Tt]est|(?:public )?function test|@Test\b|#\[(?:\w+::)?test\b|\[(?:Fact|Test|Theory)\])/gm;

const casesIn = (file: ChangedFile, side: Side): number =>
  file.layers(side).code.match(TEST_CASE)?.length ?? 0;

/** "Never delete existing tests". Tests are counted over the whole change, so they may be renamed and moved. */
export const checkKeptTests: Checker = (clause) => {
  const [ban, rest = ""] = BAN.exec(clause.text) ?? [];
  if (!ban) return undefined;
  return {
    limits: limitsOf(clause, rest),
    run({ files, allFiles }) {
      const lostBy = (file: ChangedFile): number => casesIn(file, "before") - casesIn(file, "after");
      const poorer = files.filter((file) => file.role === "test" && lostBy(file) > 0);
      if (poorer.length === 0 || allFiles.reduce((sum, file) => sum + lostBy(file), 0) <= 0) return UNRELATED;
      // Tests rightly go with the code that they tested.
      const shrinks = allFiles.some(
        ({ role, added, removed }) => role === "source" && removed.length > added.length,
      );
      return found(
        shrinks ? "doubtful" : "ignored",
        poorer.map(({ path }) => ({ path, line: 1, note: "has fewer tests than before" })),
      );
    },
  };
};
