import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { applyPlan, planInstall, planUninstall } from "../src/install.js";

/** Every file, link and folder below a folder, with modes and bytes. */
export function snapshot(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isSymbolicLink()) return [name, `link to ${readlinkSync(path)}`];
      return [name, stats.isFile() ? `${stats.mode} ${readFileSync(path, "latin1")}` : "folder"];
    }),
  );
}

/** A project, or with `global` a home folder, that holds these files. */
export function makePlace(files = {}, { global = false, ...overrides } = {}) {
  const folder = makeFolder(files);
  const setup = {
    root: global ? undefined : folder,
    home: global ? folder : makeFolder(),
    env: {},
    platform: "linux",
    dataFolder: makeFolder(),
    launcher: ["firstread"],
    bridgeSource: (client, command) => `// Written by firstread\n// ${client}: ${JSON.stringify(command)}\n`,
    ...overrides,
  };
  const run =
    (makePlan) =>
    (clients, more = {}) => {
      const plan = makePlan([clients].flat(), { ...setup, ...more });
      applyPlan(plan);
      return plan;
    };
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const json = (path) => JSON.parse(read(path));
  return {
    folder,
    setup,
    install: run(planInstall),
    uninstall: run(planUninstall),
    read,
    json,
    snapshot: () => snapshot(folder),
  };
}

/** Installs a client, and gives its hooks' lines under these keys, and the text of those that are scripts. */
export function installedLines(place, client, keys) {
  const linesIn = (value) =>
    Object.entries(value).flatMap(([key, field]) =>
      typeof field === "object" ? linesIn(field) : keys.includes(key) ? [field] : [],
    );
  return place
    .install(client)
    .changes.flatMap(({ path, after }) => (path.endsWith(".json") ? linesIn(JSON.parse(after)) : after))
    .filter((line) => line.includes(` hook ${client}`));
}
