import { cpSync } from "node:fs";
import { commonJsEntry, singleFiles } from "../../tooling/single-file.js";
import { program } from "../../tooling/tsup.js";

function isForHooks(module: string): boolean {
  return ["freshness", "plan"].includes(module);
}

/** What a plan often needs, also after an edit. The store and the parser are whole, since they test their errors' classes. */
function isForPlans(module: string, importer: string): boolean {
  if (/\/packages\/(?:store|syntax)\/dist\//.test(importer)) return true;
  return [
    ...["plan", "failure", "plan-remembering", "plan-rules", "read-rule-files", "select-rules"],
    ...["scanner", "program-reader", "hidden-paths", "pattern-list", "link"],
  ].includes(module);
}

export default program({
  entry: ["src/main.ts", "src/index-worker.ts"],
  outExtension: () => ({ js: ".mjs" }),
  esbuildPlugins: [
    commonJsEntry("src/firstread.ts", ["index-worker"]),
    singleFiles([
      { entry: "src/commands/hook.ts", name: "hook.cjs", holds: isForHooks },
      { entry: "../../packages/hooks/src/handlers/suggest.ts", name: "suggest.cjs", holds: isForPlans },
      {
        entry: "../../packages/hooks/src/handlers/rules-baseline.ts",
        name: "baseline.cjs",
        holds: isForPlans,
      },
      { entry: "../../packages/rules/src/tasks.ts", name: "tasks.cjs", holds: isForPlans },
      { entry: "src/main.ts", name: "plan.cjs", holds: isForPlans },
      {
        entry: "../../packages/syntax/node_modules/web-tree-sitter/web-tree-sitter.cjs",
        name: "parser.cjs",
        holds: () => false,
      },
    ]),
  ],
  esbuildOptions(options) {
    // The MCP server is bundled from its source, so that it shares this program's copy of the engine.
    options.conditions = ["firstread-source", "module"];
  },
  async onSuccess() {
    cpSync("../../packages/syntax/dist/grammars", "dist/grammars", { recursive: true });
  },
});
