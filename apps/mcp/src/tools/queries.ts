import { SEARCH_KINDS } from "@firstread/contracts";
import {
  renderDiff,
  renderRelated,
  renderRelatedTests,
  renderSearch,
  renderSummary,
} from "@firstread/report";
import { z } from "zod";
import { renderResult } from "../reply/render.js";
import { defineTool, format, name, path, paths, repo } from "./tool.js";

/** Much more than this fits no reply, so a higher limit would only cost time. */
const MOST_ENTRIES = { search: 1000, related: 100 };

const limit = (what: string) => z.int().min(1).optional().describe(`How many ${what}; 10 by default.`);
const bounded = (count: number | undefined, most: number) => count && Math.min(count, most);

/** `search` */
export const search = defineTool({
  name: "search",
  title: "Search files and definitions",
  description:
    "Find files by their words and definitions by a rough name (misspelt, partial or in another case). " +
    "Use it when you do not know the exact text to grep for. Returns ranked paths with line numbers.",
  input: z.strictObject({
    query: z.string().describe("A few words, or the name of a function, class or file."),
    limit: limit("results of each kind"),
    kinds: z.array(z.enum(SEARCH_KINDS)).optional().describe("What to look for; both by default."),
    snippets: z.boolean().optional().describe("Show the line that matched; the default in Markdown."),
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
    "Call this before you change a file or definition, to see what else the change touches: its callers, " +
    "what it calls and imports, what imports it, its tests, and files that usually change with it. " +
    "Give at least one of path, symbol and includeCurrentDiff.",
  input: z.strictObject({
    path: path.optional().describe("A file or folder. With symbol, where it is defined."),
    symbol: name.optional().describe("A definition's name, bare or as Class.method."),
    includeCurrentDiff: z.boolean().optional().describe("Also start from files with uncommitted changes."),
    limit: limit("entries in each list"),
    offset: z.int().min(0).optional().describe("How many of a symbol's uses to skip."),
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
  description:
    "Call this after you edit files, to learn which tests cover them and the narrowest commands that run " +
    "those tests. It runs nothing itself.",
  input: z.strictObject({
    paths: paths.describe("The files or folders to find tests for, relative to the root."),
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
  description:
    "Call this to review or resume work in progress. Lists the uncommitted changes, staged or not, with " +
    "the definitions that they touch, their tests and the commands that run those. It returns no diff text.",
  input: z.strictObject({
    includeUntracked: z
      .boolean()
      .optional()
      .describe("Count files that git does not track; true by default."),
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
