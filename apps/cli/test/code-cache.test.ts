import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BINARY, firstread, freshState, makeShop } from "./support.js";

const PLAN = ["plan", "computeTax throws RangeError for a refund"];

/** A shop that has been planned in once, with no bytecode kept. */
function planned() {
  const [repo, { env }] = [makeShop(), freshState()];
  const { stdout } = firstread(repo, PLAN, { env: { ...env, NODE_DISABLE_COMPILE_CACHE: "1" } });
  const folder = join(env.FIRSTREAD_HOME, "cache", "index", "bytecode");
  const planAgain = (more = {}): void =>
    expect(firstread(repo, PLAN, { env: { ...env, ...more } })).toMatchObject({
      status: 0,
      stdout,
      stderr: "",
    });
  const onlyFile = (): string => {
    const names = readdirSync(folder);
    expect(names).toHaveLength(1);
    return join(folder, names[0] ?? "");
  };
  return { repo, env, folder, planAgain, onlyFile };
}

it("keeps bytecode that V8 accepts", () => {
  const { repo, env, onlyFile } = planned();
  const options = { cwd: repo, env: { ...process.env, ...env }, encoding: "utf8" } as const;
  const run = () =>
    spawnSync(process.execPath, ["--profile-deserialization", BINARY, ...PLAN], options).stdout;
  run();
  const sizes = [...run().matchAll(/Deserializing from (\d+) bytes/g)].map(([, size]) => Number(size));
  expect(Math.max(...sizes)).toBeGreaterThan(statSync(onlyFile()).size * 0.49);
});

it("writes bytecode once, and drops old files", () => {
  const { folder, planAgain, onlyFile } = planned();
  planAgain();
  const file = onlyFile();
  const { ino, mtimeMs } = statSync(file);
  planAgain();
  expect(statSync(file)).toMatchObject({ ino, mtimeMs });

  rmSync(file);
  writeFileSync(join(folder, "older"), "");
  utimesSync(join(folder, "older"), 1, 1);
  planAgain();
  expect(onlyFile()).toBe(file);
});

it("replaces damaged bytecode without running it", () => {
  const { planAgain, onlyFile } = planned();
  planAgain();
  const sound = readFileSync(onlyFile());
  for (const damaged of [Buffer.of(), sound.subarray(0, 5000), Buffer.from(sound).fill(7, 2000, 90_000)]) {
    writeFileSync(onlyFile(), damaged);
    planAgain();
    expect(readFileSync(onlyFile()).equals(damaged)).toBe(false);
  }
});

it("plans without bytecode when it is turned off or cannot be written", () => {
  const { folder, planAgain } = planned();
  planAgain({ NODE_DISABLE_COMPILE_CACHE: "1" });
  expect(existsSync(folder)).toBe(false);
  writeFileSync(folder, "not a folder");
  planAgain();
});
