import { renderCheck } from "@firstread/report";
import * as z from "zod";
import { renderResult } from "../reply/render.js";
import { defineTool, format, name, repo } from "./tool.js";

/** `check_change` */
export const checkChange = defineTool({
  name: "check_change",
  title: "Check a change",
  description:
    "Call before you finish, to find the callers, files and project rules that your edits missed or broke.",
  input: z.strictObject({
    base: name.optional().describe("Also commits since this branch."),
    staged: z.boolean().optional(),
    format,
    repo,
  }),
  async run({ base, staged, format }, request) {
    const result = await request.repo.check({ base: base || undefined, staged, ...request.call });
    return renderResult(result, renderCheck, format, request);
  },
});
