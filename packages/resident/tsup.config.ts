import { engineDigest } from "../../tooling/engine-digest.js";
import { library } from "../../tooling/tsup.js";

export default library({
  entry: ["src/index.ts", "src/caller.ts"],
  define: { ENGINE_DIGEST: JSON.stringify(engineDigest()) },
});
