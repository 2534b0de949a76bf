import * as z from "zod/mini";
import { FILE_ROLES } from "../files.js";
import { LIMITS, type Settings } from "../settings.js";

const text = z.string().check(z.minLength(1));
const patterns = z.optional(z.array(text));
const limit = (least: number, most: number) => z.optional(z.int().check(z.gte(least), z.lte(most)));

/** Validates `firstread.json`. */
export const settingsSchema: z.ZodMiniType<Settings> = z.strictObject({
  $schema: z.optional(z.string()),
  include: patterns,
  exclude: patterns,
  roles: z.optional(z.record(text, z.enum(FILE_ROLES))),
  commands: z.optional(z.array(z.strictObject({ command: text, cwd: z.optional(text), paths: patterns }))),
  plan: z.optional(z.enum(["auto", "always"])),
  limits: z.optional(
    z.strictObject({
      maxFileBytes: limit(1, LIMITS.maxFileBytes),
      maxFiles: limit(1, LIMITS.maxFiles),
      historyCommits: limit(0, LIMITS.historyCommits),
    }),
  ),
});
