import { isAbsolute, join, relative, resolve } from "node:path";
import { type SearchLead, searchBlock } from "@firstread/report/internal";
import type { Handler } from "../context.js";
import { recall } from "../conversation/recall.js";
import { searchInNeed } from "../searches/describe-search.js";
import { findLeads } from "../searches/find-leads.js";
import { remark } from "../speaking/remark.js";
import { physical } from "../workspace.js";

const MOST_LEADS = 3;
/** The share of the time left that may go to bringing the index up to date. A search is not worth a longer wait. */
const WAIT_SHARE = 0.4;

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !way.startsWith("..") && !isAbsolute(way);
}

/** After a search that found nothing or too much: the definition, the right spelling, or uses that text cannot find. */
export const helpSearch: Handler = async (context) => {
  const { event, env, root, use } = context;
  // A search whose output goes to a file prints nothing, whatever it found.
  const mayHelp = event.kind === "tool" && context.room() > 0 && use?.edits.length === 0;
  const search = mayHelp ? searchInNeed(event.call) : undefined;
  const places = (search?.places ?? []).map((place) => physical(resolve(event.cwd, place)));
  if (!search || !places.some((place) => isWithin(root, place) || isWithin(place, root))) return;

  const wasSearched = (path: string): boolean => places.some((place) => isWithin(place, join(root, path)));
  const signal = AbortSignal.timeout(Math.floor(context.timeLeft() * WAIT_SHARE));
  const found = await context
    .repo()
    .withSnapshot((index) => findLeads(index, search, wasSearched), { env, signal })
    .catch((error: unknown) => (signal.aborted ? [] : Promise.reject(error)));
  if (found.length === 0) return;

  const { lines, said } = recall(context);
  const isKnown = ({ kind, path, line }: SearchLead): boolean =>
    (kind !== "spelling" && said.has(path)) ||
    (lines.get(path) ?? []).some(([first, last]) => line === undefined || (first <= line && line <= last));
  const leads = found.filter((lead) => !isKnown(lead)).slice(0, MOST_LEADS);
  if (leads.length === 0) return;
  remark(context, "search", searchBlock(leads), [...new Set(leads.map(({ path }) => path))]);
};
