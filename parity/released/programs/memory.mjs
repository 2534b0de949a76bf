import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addCard, matchCards, readCards, repositoryDataFolder, selectCards } from "@firstread/memory";

const folder = repositoryDataFolder(mkdtempSync(join(tmpdir(), "data-")), "/src/shop/.git");
const tree = (digit) => [{ path: "billing/seed.sql", hash: digit.repeat(40) }]; // git blob ids
addCard(folder, "Billing tests need the seeded database", ["billing"], tree("1"));

const matches = matchCards(readCards(folder).cards, "Fix the billing total");
console.log(selectCards(matches, [], tree("1")).selected); // the card
console.log(selectCards(matches, [], tree("2")).selected); // none: its folder has changed
