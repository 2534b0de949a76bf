import { expect, it } from "vitest";
import { auditContents } from "./audit-contents.js";

const manifest = (fields) => ({ "package.json": JSON.stringify({ version: "1.0.0", ...fields }) });
const SOUND = {
  ...manifest({ dependencies: { "@firstread/graph": "1.0.0", zod: "^4.0.0" } }),
  "README.md": "",
  LICENSE: "",
  "dist/index.js": 'import "./chunk-AAAAAAAA.js";',
  "dist/chunk-AAAAAAAA.js": "",
  "dist/grammars/tree-sitter-c_sharp.wasm": "",
  "dist/grammars/tree-sitter-c-sharp.NOTICE": "Permission is hereby granted",
  "dist/THIRD-PARTY-NOTICES.txt": "==== pako@1.0.0 ((MIT AND Zlib)) ====\n",
};

function audit(changes) {
  const files = Object.entries({ ...SOUND, ...changes }).filter(([, text]) => text !== null);
  return auditContents(new Map(files), "/src/checkout/");
}

it("passes a sound tarball", () => {
  expect(audit({})).toEqual([]);
});

it.each([
  [{ LICENSE: null }, "lacks LICENSE"],
  [{ ".env": "" }, "holds .env"],
  [{ "dist/index.js.map": "" }, "holds dist/index.js.map"],
  [{ "dist/chunk-BBBBBBBB.js": "" }, "which nothing loads"],
  [{ "dist/worker.js": "/src/checkout/a.ts" }, "names the checkout's folder"],
  [manifest({ scripts: { postinstall: "make" } }), "has the script postinstall"],
  [manifest({ dependencies: { zod: "workspace:*" } }), "takes zod from workspace:*"],
  [manifest({ dependencies: { "@firstread/graph": "^1.0.0" } }), "not exactly 1.0.0"],
  [manifest({ bin: {}, dependencies: { zod: "^4.0.0" } }), "must be self-contained"],
  [{ ...manifest({ bin: {} }), "dist/THIRD-PARTY-NOTICES.txt": null }, "lists no bundled code"],
  [{ "dist/THIRD-PARTY-NOTICES.txt": "==== a@1 (MIT AND GPL-3.0-only) ====" }, "bundles a@1"],
  [{ "dist/THIRD-PARTY-NOTICES.txt": "==== a@1 (undefined) ====" }, "bundles a@1"],
  [{ "dist/grammars/tree-sitter-go.wasm": "" }, "no MIT or Apache licence beside"],
])("refuses %j", (changes, problem) => {
  expect(audit(changes)).toEqual([expect.stringContaining(problem)]);
});
