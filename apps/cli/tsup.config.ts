import { cpSync } from "node:fs";
import { basename } from "node:path";
import { build, type Options } from "tsup";
import { engineDigest } from "../../tooling/engine-digest.js";
import { program } from "../../tooling/tsup.js";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** What a process loads when a resident answers for it, or when it needs no index. */
const CALLERS = ["src/firstread.ts", "src/main.ts", "src/plain-call.ts"];

const DETECTOR = "../../packages/inventory/src/text/detect-encoding.ts";

/** The tables of legacy encodings are two thirds of the engine's size, so they are read only for a file that needs them. */
const detectorOnDemand: Plugin = {
  name: "detector-on-demand",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /\/detect-encoding\.cjs$/ }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /detect-encoding\.ts$/ }, () => ({
      contents:
        'export const decodeDetected = (bytes) => require("./detect-encoding.cjs").decodeDetected(bytes);',
    }));
  },
};

const detector = program({
  entry: [DETECTOR],
  format: "cjs",
  splitting: false,
  clean: false,
  config: false,
  shims: false,
  banner: {},
});

const whole = program({
  esbuildPlugins: [detectorOnDemand],
  entry: [...CALLERS, "src/engine.ts", "src/local-commands.ts", "src/index-worker.ts"],
  // Its paths lead to the libraries' source, of which a bundle then takes only the files that it uses.
  tsconfig: "../../tsconfig.json",
  define: { ENGINE_DIGEST: JSON.stringify(engineDigest()) },
});

/** Split with the rest, a caller or its watchdog would share chunks with the engine. So each is one small file. */
const callers: Options = {
  ...whole,
  entry: [...CALLERS, "src/watchdog-thread.ts"],
  splitting: false,
  clean: false,
  config: false,
  esbuildPlugins: [
    detectorOnDemand,
    {
      name: "leave-other-entries",
      setup({ onResolve }) {
        onResolve({ filter: /^\./ }, ({ kind, path }) =>
          kind === "dynamic-import" ? { path: `./${basename(path)}`, external: true } : undefined,
        );
      },
    },
  ],
};

export default {
  ...whole,
  async onSuccess() {
    await Promise.all([build(callers), build(detector)]);
    cpSync("../../packages/syntax/dist/grammars", "dist/grammars", { recursive: true });
    cpSync("../../packages/rules/dist/matcher", "dist/matcher", { recursive: true });
  },
} satisfies Options;
