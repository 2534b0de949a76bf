import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { WarmResult } from "@firstread/contracts";
import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { beforeAll, expect, it, vi } from "vitest";
import * as bench from "../../apps/bench/test/support.js";
import { firstread, freshState, json, pathsOf, refusal } from "../../apps/cli/test/support.js";
import { modulesOf } from "./install.mjs";

const MODEL = "Xenova/all-MiniLM-L6-v2";
const python = (name, doc) => `def ${name}(item):\n    """${doc}"""\n    return item\n`;
const repo = makeRepo({
  "app/a.py": python("resize_thumbnail", "Scale an image to smaller pixel dimensions."),
  "app/b.py": python("send_invoice", "Charge a customer for an order."),
  "app/c.py": python("verify_credentials", "Authenticate a user by username."),
  "app/d.py": python("parse_timestamp", "Convert calendar dates between timezones."),
  "firstread.json": "{}",
});
const downloaded = () => join(process.env.FIRSTREAD_HOME, "cache", "models", MODEL);

const CONNECTED = 77;
const tripwire = makeFolder({
  "stop.cjs": `const { prototype } = require("node:net").Socket, { connect } = prototype;
    prototype.connect = function (...args) {
      return args.flat()[0].path ? connect.apply(this, args) : process.exit(${CONNECTED});
    };`,
});
/** Ends the program as soon as it would connect to anything but a local socket, such as the resident's. */
const offline = (env = {}) => ({ env: { ...env, NODE_OPTIONS: `--require ${join(tripwire, "stop.cjs")}` } });

let warmed: WarmResult;
beforeAll(() => {
  vi.stubEnv("NODE_PATH", modulesOf("onnxruntime-node"));
  const env = { NODE_EXTRA_CA_CERTS: process.env.TEST_CA_CERTS };
  warmed = json(repo, ["embeddings", "warm"], { env });
});

it("downloads and embeds once", () => {
  expect(warmed).toMatchObject({ model: MODEL, files: 5 });
  expect(warmed.downloadedBytes).toBeGreaterThan(20e6);
  expect(json(repo, ["embeddings", "warm"], offline())).toMatchObject({
    downloadedBytes: 0,
    embeddedPassages: 0,
  });
  // The runtime's telemetry would keep a device id there.
  expect(readdirSync(process.env.HOME)).toEqual([]);
});

it.each([
  ["Photos look blurry", "app/a.py"],
  ["Billing payment doubled", "app/b.py"],
  ["Login password rejected", "app/c.py"],
])("finds the file for %j, which shares no word with it", (task, path) => {
  expect(json(repo, ["plan", task]).targetFiles).toEqual([]);
  const plan = json(repo, ["plan", task, "--semantic"], offline());
  expect(plan.diagnostics).toEqual([]);
  expect(plan.targetFiles[0]).toMatchObject({ path, reasons: [{ signal: "semantic" }] });
});

it("leaves the download to `warm`", () => {
  const options = offline(freshState().env);
  const plan = json(repo, ["plan", "send_invoice fails", "--semantic"], options);
  expect(plan.diagnostics).toMatchObject([{ code: "embeddings_model_missing" }]);
  expect(plan.targetFiles[0].path).toBe("app/b.py");
  expect(firstread(repo, ["embeddings", "warm"], options).status).toBe(CONNECTED);
});

it("uses a model in a folder, and says when it is damaged", () => {
  const [folder, options] = [makeFolder(), offline(freshState().env)];
  cpSync(downloaded(), folder, { recursive: true });
  expect(json(repo, ["embeddings", "warm", "--model", folder], options).model).toBe(folder);
  const call = ["plan", "Photos look blurry", "--semantic"];
  expect(pathsOf(json(repo, call, options).targetFiles)[0]).toBe("app/a.py");

  for (const name of readdirSync(join(folder, "onnx"))) writeFiles(folder, { [`onnx/${name}`]: "cut" });
  expect(json(repo, call, options).diagnostics).toMatchObject([{ code: "embeddings_failed" }]);
  expect(refusal(repo, ["embeddings", "warm"], options)).toMatch(/cannot be run/);
});

it("is measured by the bench app", () => {
  const { folder, rows, writeSuite } = bench.makeShop();
  writeSuite("suite.jsonl", [
    { ...rows[0], task: "Inventory reservations", goldFiles: ["shop/stock.py"] },
    { ...rows[1], task: "VAT" },
  ]);
  const { results } = bench.json(folder, "semantic", "suite.jsonl", ...bench.PLACE);
  expect(results.find(({ id }) => id === "tax").ranks).toEqual({ without: null, with: 1, alone: 1 });
  expect(bench.bench(folder, "semantic", "suite.jsonl", ...bench.PLACE).stdout).toMatch(/embed 0 passages/);
});
