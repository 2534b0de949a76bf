import { buildPack, renderPack } from "@firstread/pack";

const source = {
  files: [{ path: "tax.js", role: "source", language: "javascript", package: ".", hash: "" }],
  fileId: (path) => (path === "tax.js" ? 0 : undefined),
  facts: () => undefined,
  readText: () => "export function tax(amount) {\n  return amount * 0.2;\n}\n",
};
const symbols = [{ name: "tax", kind: "function", startLine: 1, endLine: 3, score: 0.9 }];
const plan = {
  schemaVersion: 1,
  taskId: "example",
  taskType: "bug_fix",
  confidence: 0.9,
  targetFiles: [{ path: "tax.js", role: "source", confidence: 0.9, reasons: [], symbols }],
  relatedTests: [],
  docs: [],
  neighbors: [],
  companions: [],
  commands: [],
  risks: [],
  rules: [],
  memory: [],
  diagnostics: [],
  packOptions: [],
};
const pack = await buildPack({ task: "Round the tax", plan, source }, { budget: 500 });
console.log(renderPack(pack));
