import { join, relative, resolve } from "node:path";
import { searchBlock } from "@firstread/report/internal";
import type { Handler } from "../context.js";
import { recall } from "../conversation/recall.js";
import { searchInNeed } from "../searches/describe-search.js";
import { findLeads } from "../searches/find-leads.js";
import { remark } from "../speaking/remark.js";

const MOST_LEADS = 3;
/** The share of the time left that may go to bringing the index up to date. A search is not worth a longer wait. */
const WAIT_SHARE = 0.4;

/** After a search that found nothing or too much: the definition, the right spelling, or uses that text cannot find. */
export const helpSearch: Handler = async (context) => {
  const { event, env } = context;
  const search = event.kind === "tool" && context.room() > 0 ? searchInNeed(event.call) : undefined;
  if (!search) return;

  const { place } = search;
  const wasSearched = (path: string): boolean =>
    !relative(resolve(event.cwd, place), join(context.root, path)).startsWith("..");
  const signal = AbortSignal.timeout(Math.floor(context.timeLeft() * WAIT_SHARE));
  const found = await context
    .repo()
    .withSnapshot((index) => findLeads(index, search, wasSearched), { env, signal })
    .catch((error: unknown) => (signal.aborted ? [] : Promise.reject(error)));
  if (found.length === 0) return;

  const { seen, said } = recall(context);
  const leads = found.filter(({ path }) => !seen.has(path) && !said.has(path)).slice(0, MOST_LEADS);
  if (leads.length === 0) return;
  remark(context, "search", searchBlock(leads), [...new Set(leads.map(({ path }) => path))]);
};
