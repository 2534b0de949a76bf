import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readmeExample, writeFiles } from "@firstread/testing";
import { root } from "../../../scripts/workspace.mjs";
import { LIBRARIES, PACKAGES } from "./packages.js";
import { lazy, pnpm, run, scratchFolder } from "./run.js";

/** Runs `npm install --global` into a new prefix, and gives the folder of its commands. */
export async function installGlobally(args: string[]): Promise<string> {
  const prefix = scratchFolder("prefix");
  await run(["npm", "install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...args], {
    cwd: prefix,
  });
  return process.platform === "win32" ? prefix : join(prefix, "bin");
}

/** The folder of the installed programs. They must need no download and no install script. */
export const installedPrograms = lazy(() =>
  installGlobally([
    "--offline",
    "--ignore-scripts",
    ...PACKAGES.flatMap(({ bin, tarball }) => (bin ? tarball : [])),
  ]),
);

/**
 * Gives each library's project, which depends on its tarball and those that its README's example imports.
 * Hoisting is off, so an import that a package does not declare fails.
 * The overrides keep our own names from being looked up in a registry.
 */
export const installedLibraries = lazy(async () => {
  const top = scratchFolder("projects");
  const projectOf = (name: string): string => join(top, basename(name));
  for (const { name, tarball } of LIBRARIES) {
    const { code } = readmeExample(readFileSync(join(root, "packages", basename(name), "README.md"), "utf8"));
    const names = [name, ...(code.match(/@firstread\/[a-z]+/g) ?? [])];
    const manifest = {
      private: true,
      type: "module",
      dependencies: Object.fromEntries(names.map((each) => [each, "*"])),
    };
    writeFiles(projectOf(name), { "package.json": JSON.stringify(manifest) });
    copyFileSync(tarball, join(top, basename(tarball)));
  }
  const overrides = Object.fromEntries(
    LIBRARIES.map(({ name, tarball }) => [name, `file:${basename(tarball)}`]),
  );
  const settings = { packages: ["*"], hoist: false, autoInstallPeers: false, overrides };
  writeFiles(top, { "package.json": "{}", "pnpm-workspace.yaml": JSON.stringify(settings) });
  await pnpm(["install", "--ignore-scripts", "--prefer-offline", "--no-frozen-lockfile"], top);
  return projectOf;
});
