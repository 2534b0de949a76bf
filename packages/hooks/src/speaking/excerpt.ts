import { join } from "node:path";
import type { RepoIndex } from "@firstread/contracts";
import { openFreshness } from "@firstread/freshness";
import type { PlaceExcerpt } from "@firstread/report/internal";
import type { HookContext } from "../context.js";
import type { Rated } from "./choose.js";

/** Source is shown only for a file this likely to be used, and a definition this likely to be the one. */
const LEAST_FILE_CHANCE = 0.5;
const LEAST_SYMBOL_SCORE = 0.15;
/** Part of a definition spares no read, so a longer one is only named. */
const MOST_LINES = 40;
const MOST_CHARACTERS = 1600;

/** The redacted lines of the place's best definition, when they will probably spare a read. */
export function excerptOf(
  index: RepoIndex,
  { path, used, symbols: [best] }: Rated,
): PlaceExcerpt | undefined {
  if (!best || used < LEAST_FILE_CHANCE || best.score < LEAST_SYMBOL_SCORE) return undefined;
  const { startLine, endLine } = best;
  const lines =
    index
      .readText(index.fileId(path) ?? -1)
      ?.split("\n")
      .slice(startLine - 1, endLine) ?? [];
  const fits = lines.length > 0 && lines.length <= MOST_LINES && lines.join("\n").length <= MOST_CHARACTERS;
  return fits ? { path, startLine, lines } : undefined;
}

/** Has the lines corrected if they change, as if the agent had read them. */
export async function trackExcerpt(
  { root, stateFolder }: HookContext,
  { path, startLine, lines }: PlaceExcerpt,
): Promise<void> {
  const call = {
    name: "Read",
    input: { file_path: join(root, path), offset: startLine, limit: lines.length },
    output: lines.map((line, at) => `${startLine + at}\t${line}`).join("\n"),
  };
  // With no room, a correction that is due waits for the next event.
  await openFreshness({ root, stateFolder: stateFolder(), sessionId: "hooks" }).correct({
    calls: [call],
    maxBytes: 0,
  });
}
