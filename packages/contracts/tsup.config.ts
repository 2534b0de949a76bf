import { library } from "../../tooling/tsup.js";

export default library({ entry: ["src/index.ts", "src/escape.ts", "src/languages.ts", "src/schemas.ts"] });
