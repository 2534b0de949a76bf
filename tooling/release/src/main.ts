import { existsSync } from "node:fs";
import { flags, stepNames } from "./options.js";
import { PACKAGES } from "./packages.js";

interface Step {
  summary: string;
  load(): Promise<{ check(): Promise<void> }>;
  needsTarballs?: boolean;
}

const STEPS: Record<string, Step> = {
  pack: {
    summary: "Build afresh, and pack every package into release/",
    load: () => import("./steps/pack.js"),
  },
  api: {
    summary: "Compare the public APIs with api/; --update rewrites it",
    load: () => import("./steps/api.js"),
  },
  versions: {
    summary: "A changeset moves every package together",
    load: () => import("./steps/versions.js"),
  },
  lint: { summary: "publint and attw", load: () => import("./steps/lint.js"), needsTarballs: true },
  audit: {
    summary: "Each tarball's contents and licences",
    load: () => import("./steps/audit.js"),
    needsTarballs: true,
  },
  libraries: {
    summary: "Install each library alone; run its example and check its types",
    load: () => import("./steps/libraries.js"),
    needsTarballs: true,
  },
  tarball: {
    summary: "Install the programs from tarballs, and use them",
    load: () => import("./steps/tarball.js"),
    needsTarballs: true,
  },
  git: {
    summary: "Install the command from this clone's HEAD, and use it",
    load: () => import("./steps/git.js"),
    needsTarballs: true,
  },
  completions: {
    summary: "Complete in bash, zsh and fish",
    load: () => import("./steps/completions.js"),
    needsTarballs: true,
  },
  native: {
    summary: "Make and validate the plugin, the extension, the skill, the bundle and server.json",
    load: () => import("./steps/native.js"),
    needsTarballs: true,
  },
  artifacts: {
    summary: "Write checksums, a manifest and a Homebrew formula",
    load: () => import("./steps/artifacts.js"),
    needsTarballs: true,
  },
  clean: { summary: "The work tree has no changes", load: () => import("./steps/clean.js") },
};

const unknown = stepNames.find((name) => !Object.hasOwn(STEPS, name));
if (flags.help || unknown !== undefined) {
  if (unknown !== undefined) console.error(`There is no step "${unknown}".\n`);
  console.log("Usage: npm run release:check -- [STEP...] [--own-node] [--base-url URL]\n");
  for (const [name, { summary }] of Object.entries(STEPS)) console.log(`  ${name.padEnd(13)}${summary}`);
  process.exit(flags.help ? 0 : 2);
}

const isChosen = (name: string): boolean => stepNames.length === 0 || stepNames.includes(name);
const mustPack =
  Object.entries(STEPS).some(([name, step]) => isChosen(name) && step.needsTarballs) &&
  !PACKAGES.every(({ tarball }) => existsSync(tarball));

// Without a handler, a signal would skip the removal of the scratch folder.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

for (const [name, { load }] of Object.entries(STEPS)) {
  if (!isChosen(name) && !(name === "pack" && mustPack)) continue;
  const start = performance.now();
  try {
    await (await load()).check();
    console.log(`ok    ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
  } catch (error) {
    console.error(`FAIL  ${name}\n${error instanceof Error ? error.message : error}\n`);
    process.exitCode = 1;
    if (name === "pack") break;
  }
}
