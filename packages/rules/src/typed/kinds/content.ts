// Checks of what files say.
import type { ChangedFile } from "../../check/changed-file.js";
import { atFile, type Finding, found, UNRELATED } from "../../check/checker.js";
import { type Balance, balanceOf, type Hit, hitsIn, matchedIn } from "../matching.js";
import { listOf } from "../spec.js";
import { importHits } from "./imports.js";
import { type CheckKind, cite } from "./kind.js";

const asCode = (code: string) => ({ code });

/** The verdict on a ban. */
export function judgeBan({ read, fresh, touched }: Balance): Finding {
  const sure = fresh.filter(({ isDoubtful }) => !isDoubtful);
  if (sure.length > 0) return found("ignored", cite(sure, "adds what the rule bans"));
  if (fresh.length + touched.length > 0)
    return found(
      "doubtful",
      cite([...fresh, ...touched], "has what the rule bans, but it may be old or exempt"),
    );
  return read.length > 0
    ? found(
        "followed",
        read.map((file) => atFile(file, "adds nothing that the rule bans")),
      )
    : UNRELATED;
}

export const forbid: CheckKind<"forbid"> = {
  run: async (matchers, { files }) => judgeBan(await matchedIn(matchers, files)),
  example: asCode,
};

export const forbidImport: CheckKind<"forbidImport"> = {
  run: async (modules, { files }) =>
    judgeBan(await balanceOf((file, side) => importHits(listOf(modules), file, side), files)),
  example: asCode,
};

/** The whole of a file, as a place that must hold something. */
const wholeOf = (file: ChangedFile): Hit => ({ file, line: 1, endLine: Number.POSITIVE_INFINITY });

export const required: CheckKind<"require"> = {
  async run(matchers, { files }, { when }) {
    const places: (Hit & { at?: number })[] = [];
    if (when) {
      const isStructure = listOf(when).every((each) => "language" in each);
      const { fresh } = await matchedIn(when, files);
      for (const hit of fresh.filter(({ isDoubtful }) => !isDoubtful))
        places.push(isStructure ? hit : { ...wholeOf(hit.file), at: hit.line });
    } else {
      // An old file that never had it is not this change's doing.
      for (const file of files)
        if (file.status === "added" || (await hitsIn(matchers, file, "before"))?.length)
          places.push(wholeOf(file));
    }
    const [kept, lacking]: [Hit[], Hit[]] = [[], []];
    const known = new Map<ChangedFile, Hit[] | undefined>();
    for (const place of places) {
      if (!known.has(place.file)) known.set(place.file, await hitsIn(matchers, place.file, "after"));
      const isThere = known.get(place.file)?.some(({ line }) => line >= place.line && line <= place.endLine);
      if (isThere !== undefined) (isThere ? kept : lacking).push({ ...place, line: place.at ?? place.line });
    }
    if (lacking.length > 0) return found("ignored", cite(lacking, "lacks what the rule asks for"));
    return kept.length > 0 ? found("followed", cite(kept, "has what the rule asks for")) : UNRELATED;
  },
  example: asCode,
};
