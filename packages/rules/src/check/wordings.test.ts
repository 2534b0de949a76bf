import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { judgeWordings } from "../../test/wordings.js";

const folder = new URL("../../test/wordings/", import.meta.url);
const isDefinite = ({ outcome }) => outcome === "followed" || outcome === "ignored";

it.each(readdirSync(folder).filter((name) => /^\d+\.txt$/.test(name)))(
  "is never wrong about the wordings of %s, and leaves only the known cases open",
  async (name) => {
    const results = await judgeWordings(readFileSync(new URL(name, folder), "utf8").replaceAll("\r\n", "\n"));
    expect(results.filter((each) => isDefinite(each) && each.outcome !== each.label)).toEqual([]);
    const open = results.filter((each) => each.label !== "neither" && !isDefinite(each));
    expect(open.map(({ label, rule }) => `${label}: ${rule.slice(0, 70)}`)).toMatchSnapshot();
  },
);
