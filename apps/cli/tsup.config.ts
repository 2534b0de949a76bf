import { cpSync } from "node:fs";
import { engineDigest } from "../../tooling/engine-digest.js";
import { program } from "../../tooling/tsup.js";

export default program({
  entry: ["src/firstread.ts", "src/index-worker.ts"],
  // Its paths lead to the libraries' source. Split file by file, a caller of the resident loads no engine.
  tsconfig: "../../tsconfig.json",
  define: { ENGINE_DIGEST: JSON.stringify(engineDigest()) },
  async onSuccess() {
    cpSync("../../packages/syntax/dist/grammars", "dist/grammars", { recursive: true });
  },
});
