import { SEARCH_KINDS } from "@firstread/contracts";
import {
  renderDiff,
  renderRelated,
  renderRelatedTests,
  renderSearch,
  renderSummary,
} from "@firstread/report";
import * as z from "zod";
import { renderResult } from "../reply/render.js";
import { defineTool, format, name, path, paths, repo } from "./tool.js";

/** Much more than this fits no reply, so a higher limit would only cost time. */
const MOST_ENTRIES = { search: 1000, related: 100 };

const limit = z.int().min(1).optional();
const bounded = (count: number | undefined, most: number) => count && Math.min(count, most);

/** `search` */
export const search = defineTool({
  name: "search",
  title: "Search files and definitions",
  description:
    "Finds files by their words and definitions by a rough or misspelt name, when you have no exact text to grep for.",
  input: z.strictObject({
    query: z.string(),
    limit,
    kinds: z.array(z.enum(SEARCH_KINDS)).optional(),
    snippets: z.boolean().optional(),
    format,
    repo,
  }),
  async run({ query, limit, kinds, format, snippets = format !== "json" }, request) {
    const result = await request.repo.search(query, {
      limit: bounded(limit, MOST_ENTRIES.search),
      kinds,
      snippets,
      ...request.call,
    });
    return renderResult(result, renderSearch, format, request);
  },
});

/** `related` */
export const related = defineTool({
  name: "related",
  title: "Find related code",
  description:
    "What a change to a file or definition (`Class.method`) touches: callers, uses, imports, tests and files that change with it.",
  input: z.strictObject({
    path: path.optional(),
    symbol: name.optional(),
    includeCurrentDiff: z.boolean().optional(),
    limit,
    offset: z.int().min(0).optional(),
    format,
    repo,
  }),
  async run({ path, symbol, includeCurrentDiff, limit, offset, format }, request) {
    const options = {
      offset,
      path,
      symbol,
      includeCurrentDiff,
      limit: bounded(limit, MOST_ENTRIES.related),
      ...request.call,
    };
    return renderResult(await request.repo.related(options), renderRelated, format, request);
  },
});

/** `related_tests` */
export const relatedTests = defineTool({
  name: "related_tests",
  title: "Find tests and their commands",
  description: "The tests that cover these files, and the commands that run them.",
  input: z.strictObject({
    paths: paths,
    format,
    repo,
  }),
  async run({ paths, format }, request) {
    const result = await request.repo.relatedTests(paths, request.call);
    return renderResult(result, renderRelatedTests, format, request);
  },
});

/** `current_diff` */
export const currentDiff = defineTool({
  name: "current_diff",
  title: "Summarise uncommitted changes",
  description: "The uncommitted changes, the definitions that they touch, and their tests.",
  input: z.strictObject({
    includeUntracked: z.boolean().optional(),
    format,
    repo,
  }),
  async run({ includeUntracked, format }, request) {
    const result = await request.repo.currentDiff({ includeUntracked, ...request.call });
    return renderResult(result, renderDiff, format, request);
  },
});

/** `overview` */
export const overview = defineTool({
  name: "overview",
  title: "Describe the repository",
  description:
    "What this repository is: stack, layout, entry points, routes, models, and how to run and test it.",
  input: z.strictObject({ format, repo }),
  run: async ({ format }, request) =>
    renderResult(await request.repo.summary(request.call), renderSummary, format, request),
});
