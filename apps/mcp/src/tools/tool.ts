import * as z from "zod";
import { expandFolder } from "../choose-root.js";
import type { Request } from "../session.js";

/** What all tools' arguments may have that bears on which repository is meant. */
export interface CommonArguments {
  repo?: string;
  path?: string;
  paths?: string[];
}

/** A tool, as data. */
export interface Tool<Arguments = CommonArguments> {
  name: string;
  title: string;
  /** For a model: when to call it, and what comes back. */
  description: string;
  input: z.ZodType<Arguments> & Pick<z.ZodObject, "shape">;
  /** Resolves to the reply, within `request.maxBytes`. */
  run(args: Arguments, request: Request): Promise<string>;
}

/** Every tool's `repo` argument. */
export const repo = z.string().optional();

/** Each path costs a pass over the files, during which the server answers nothing else. */
const MOST_PATHS = 500;
const LONGEST_NAME = 4096;

// These limits are refinements so that they stay out of the schema, which is in each of the model's requests.
/** A definition's name. */
export const name = z
  .string()
  .refine((text) => text.length <= LONGEST_NAME, `over the limit of ${LONGEST_NAME} characters`);

/** A file or folder, perhaps as a URL. */
export const path = name.transform(expandFolder);

/** Several of them. */
export const paths = z
  .array(path)
  .refine((list) => list.length <= MOST_PATHS, `over the limit of ${MOST_PATHS} paths; name their folders`);

/** The `format` argument. */
export const format = z.enum(["markdown", "json"]).optional();

/** Checks a tool's `run` against its own schema. */
export function defineTool<Arguments extends CommonArguments>(tool: Tool<Arguments>): Tool {
  return tool;
}
