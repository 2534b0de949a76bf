import * as z from "zod";
import type { CheckEntry } from "./spec.js";

const MAX_TEXT = 4000;
const MAX_ITEMS = 100;

const text = z.string().min(1).max(MAX_TEXT);
const several = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1).max(MAX_ITEMS)]);
/** Each star multiplies the ways in which a path can fail to match. */
const glob = z
  .string()
  .min(1)
  .max(300)
  .refine((each) => (each.match(/\*+/g)?.length ?? 0) <= 6, "a pattern may have six wildcards at most")
  .refine((each) => (each.match(/\{/g)?.length ?? 0) <= 3, "a pattern may have three braces at most");
const layer = z
  .enum(["code", "comments", "anywhere"])
  .optional()
  .describe("`code`, the default, is all but comments");

const matcher = z.union([
  z
    .looseObject({ language: several(text) })
    .describe("An ast-grep rule object, with `language` and perhaps `constraints` and `utils`"),
  z.strictObject({ text, in: layer }),
  z.strictObject({ regex: text.describe("JavaScript syntax; `^` and `$` match at each line"), in: layer }),
  z.strictObject({ code: text.describe("A name or call, in any language, outside comments and strings") }),
  z.strictObject({ construct: text.describe("A construct in words, as `classes` or `default exports`") }),
]);

const status = z.enum(["added", "modified", "deleted"]);

const example = z.union([
  text,
  z.strictObject({
    path: text.optional(),
    code: z.string().max(MAX_TEXT).optional(),
    before: z.string().max(MAX_TEXT).optional(),
    status: status.optional(),
    changed: z.array(text).max(MAX_ITEMS).optional(),
    commands: z.array(text).max(MAX_ITEMS).optional(),
  }),
]);
const examples = z.array(example).min(1).max(20);

/** One check. */
export const entrySchema = z.strictObject({
  id: z.string().regex(/^[\p{L}\p{N}_.-]{1,80}$/u, "use up to 80 letters, digits, dots and dashes"),
  rule: several(z.strictObject({ file: text, quote: text }))
    .optional()
    .describe("The rule's file, and words of the rule as they stand there"),
  files: several(glob)
    .optional()
    .describe("Where it applies, in gitignore syntax; by default, where its rule does"),
  except: several(glob).optional().describe("Where it does not"),
  status: several(status).optional().describe("It applies only to files that were changed in this way"),
  forbid: several(matcher).optional().describe("New code must have none of these"),
  require: several(matcher)
    .optional()
    .describe("Each new file, or each new match of `when`, must have one of these"),
  protect: z
    .union([
      several(glob),
      z.strictObject({
        paths: several(glob),
        allow: z.array(z.enum(["add", "modify", "delete", "generate"])).optional(),
      }),
    ])
    .optional()
    .describe("These paths must not change"),
  name: z
    .union([several(glob), z.strictObject({ regex: text })])
    .optional()
    .describe("Each new file must match one of these patterns, or its name this expression"),
  forbidImport: several(text).optional().describe("Modules that must not be imported"),
  alsoChange: several(glob)
    .optional()
    .describe(
      "When `files` change, each of these must too. `$DIR` and `$NAME` are the changed file's folder, and its name without the extension",
    ),
  run: several(text).optional().describe("When `files` change, each of these commands must be run"),
  neverRun: several(text).optional().describe("Commands that must not be run"),
  unless: several(text).optional().describe("The forms in which a command of `neverRun` may be run"),
  astGrep: text.optional().describe("The path or id of one of the project's ast-grep rules"),
  when: several(matcher).optional().describe("New code that makes `require`, `alsoChange` or `run` apply"),
  message: z.string().min(1).max(300).optional().describe("What to do instead"),
  examples: z.strictObject({ breach: examples, fine: examples }),
}) satisfies z.ZodType<CheckEntry>;

/** The whole file. */
export const fileSchema = z
  .strictObject({ $schema: z.string().optional(), version: z.literal(1), checks: z.array(entrySchema) })
  .meta({ title: "Firstread checks" });

/** An ast-grep rule file, as far as a check needs it. */
export const astGrepSchema = z.looseObject({
  id: text.optional(),
  language: text,
  rule: z.looseObject({}),
  constraints: z.looseObject({}).optional(),
  utils: z.looseObject({}).optional(),
  message: text.optional(),
  files: z.array(glob).optional(),
  ignores: z.array(glob).optional(),
});

/** Where a value is wrong, and why. Of the forms that a value may take, the one that it came nearest is named. */
export function firstIssue(issues: readonly z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) return { path: [], message: "is not valid" };
  if (issue.code === "unrecognized_keys")
    return { path: [...issue.path, issue.keys[0] ?? ""], message: "is not a known key" };
  if (issue.code !== "invalid_union") {
    const isMissing = issue.code === "invalid_type" && issue.message.endsWith("undefined");
    return {
      path: issue.path,
      message: isMissing ? "is missing" : `is not valid: ${issue.message.replace(/^Invalid \w+: /, "")}`,
    };
  }
  const inner = issue.errors
    .map(firstIssue)
    .reduce((best, each) => (each.path.length > best.path.length ? each : best));
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
