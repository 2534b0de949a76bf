import type { Listing } from "../listing/listing.js";
import { counted } from "./parts.js";

interface RemarkStats {
  prompts: number;
  moments: readonly {
    moment: string;
    remarks: number;
    characters: number;
    namingFiles: number;
    used: number;
  }[];
  latest: readonly { time: number; moment: string; files: readonly string[]; used: boolean | null }[];
}

/** What the hooks said unasked; empty before the first prompt. */
export function remarksListing({ prompts, moments, latest }: RemarkStats): Listing {
  if (prompts === 0) return { summary: [], sections: [] };
  const total = (figure: "remarks" | "characters"): number =>
    moments.reduce((sum, each) => sum + each[figure], 0);
  const cost = `${Math.round(total("characters") / prompts)} characters for the average prompt`;
  return {
    summary: [
      [`In ${counted(prompts, "prompt")} the hooks made ${counted(total("remarks"), "remark")}: ${cost}.`],
    ],
    sections: [
      {
        title: "Remarks by moment",
        items: moments.map(({ moment, remarks, characters, namingFiles, used }) => ({
          line: [
            { literal: moment },
            `${counted(remarks, "remark")}, ${counted(characters, "character")}` +
              (namingFiles > 0 ? `; the first file was then used in ${used} of ${namingFiles}` : ""),
          ],
        })),
      },
      {
        title: "Latest files named",
        items: latest
          .filter(({ files }) => files.length > 0)
          .map(({ time, moment, files, used }) => ({
            line: [
              // A long row is cut at its end.
              `${new Date(time).toISOString().slice(0, 10)}, ${moment}, ${used ? "used" : "not used"}:`,
              { literal: files.join(", ") },
            ],
          })),
      },
    ],
  };
}
