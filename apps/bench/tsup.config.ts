import { cpSync } from "node:fs";
import { program } from "../../tooling/tsup.js";

export default program({
  entry: ["src/firstread-bench.ts", "src/index-worker.ts"],
  async onSuccess() {
    cpSync("../../packages/syntax/dist/grammars", "dist/grammars", { recursive: true });
    cpSync("../../packages/rules/dist/matcher", "dist/matcher", { recursive: true });
    cpSync("trainer", "dist/trainer", { recursive: true });
    cpSync("labels", "dist/labels", { recursive: true });
  },
});
