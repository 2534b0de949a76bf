import type { Run } from "./command.js";
import type { CommandName } from "./command-table.js";
import * as checks from "./commands/checks.js";
import { run as clean } from "./commands/clean.js";
import { run as completions } from "./commands/completions.js";
import { run as doctor } from "./commands/doctor.js";
import { run as embeddingsWarm } from "./commands/embeddings-warm.js";
import { run as evidence } from "./commands/evidence.js";
import * as feedback from "./commands/feedback.js";
import { run as freshServe } from "./commands/fresh-serve.js";
import { run as graphImport } from "./commands/graph-import.js";
import { run as graphList } from "./commands/graph-list.js";
import { run as graphRemove } from "./commands/graph-remove.js";
import { run as hook } from "./commands/hook.js";
import { run as index } from "./commands/index.js";
import { run as inspect } from "./commands/inspect.js";
import { run as install } from "./commands/install.js";
import { run as mcp } from "./commands/mcp.js";
import { run as mcpProxy } from "./commands/mcp-proxy.js";
import * as memory from "./commands/memory.js";
import { run as report } from "./commands/report.js";
import { run as rules } from "./commands/rules.js";
import { run as serve } from "./commands/serve.js";
import { run as stats } from "./commands/stats.js";
import { run as sync } from "./commands/sync.js";
import type { QUERIES } from "./queries.js";

export { completionReply } from "./completions/suggest.js";

/** The commands that work in this process, by name. */
export const LOCAL_COMMANDS: Record<Exclude<CommandName, keyof typeof QUERIES>, Run> = {
  "checks draft": checks.draft,
  "checks list": checks.list,
  "checks verify": checks.verify,
  clean,
  completions,
  doctor,
  "embeddings warm": embeddingsWarm,
  evidence,
  "fresh serve": freshServe,
  "graph import": graphImport,
  "graph list": graphList,
  "graph remove": graphRemove,
  hook,
  index,
  inspect,
  install: (call) => install(call, "install"),
  mcp,
  "mcp-proxy": mcpProxy,
  report,
  rules,
  serve,
  stats,
  sync,
  uninstall: (call) => install(call, "uninstall"),
  "memory add": memory.add,
  "memory list": memory.list,
  "memory show": memory.show,
  "memory remove": memory.remove,
  "memory derive": memory.derive,
  "memory export": memory.exportAll,
  "memory import": memory.importFile,
  "memory approve": (call) => memory.review(call, "approved"),
  "memory reject": (call) => memory.review(call, "rejected"),
  "memory disable": (call) => memory.review(call, "disabled"),
  "feedback record": feedback.record,
  "feedback report": feedback.report,
  "feedback reset": feedback.reset,
  "feedback on": (call) => feedback.turn(call, true),
  "feedback off": (call) => feedback.turn(call, false),
};
