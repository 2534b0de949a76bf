// Every start loads this file, so these commands import no part of the engine but its renderers.
import type { Run } from "./command.js";
import type { CommandName } from "./command-table.js";
import { run as check } from "./commands/check.js";
import { run as diff } from "./commands/diff.js";
import { run as files } from "./commands/files.js";
import { run as outline } from "./commands/outline.js";
import { run as overview } from "./commands/overview.js";
import { run as pack } from "./commands/pack.js";
import { run as plan } from "./commands/plan.js";
import { run as references } from "./commands/references.js";
import { run as related } from "./commands/related.js";
import { run as search } from "./commands/search.js";
import { run as tests } from "./commands/tests.js";

/** The commands that only ask a repository, by name. */
export const QUERIES = {
  plan,
  pack,
  search,
  related,
  references,
  outline,
  overview,
  tests,
  diff,
  check,
  files,
} satisfies Partial<Record<CommandName, Run>>;
