import { createHash } from "node:crypto";
import {
  InputError,
  type Pack,
  type PackOptions,
  type Plan,
  refuseUnknownOptions,
  type SourceTree,
} from "@firstread/contracts";
import { buildPack } from "./build-pack.js";

/**
 * Fits files of your own choice to a budget, with no plan. Earlier files get more room, and within a file the
 * parts that share words with the task. Throws an `InputError` for a path that `source` does not have.
 */
export async function packFiles(
  source: SourceTree,
  task: string,
  paths: readonly string[],
  options: PackOptions = {},
): Promise<Pack> {
  refuseUnknownOptions("packFiles", options, { budget: true, format: true, audit: true });
  const distinct = [...new Set(paths)];
  const total = distinct.reduce((sum, _, at) => sum + 1 / (at + 1), 0);
  const targetFiles = distinct.map((path, at) => {
    const file = source.files[source.fileId(path) ?? -1];
    if (!file)
      throw new InputError("path_not_found", `${path} is not an indexed file. Give its path from the root.`);
    return { path, role: file.role, confidence: 1 / (at + 1) / total, reasons: [], symbols: [] };
  });
  const plan: Plan = {
    schemaVersion: 1,
    taskId: createHash("sha256").update(task).digest("hex").slice(0, 16),
    taskType: "explain",
    confidence: targetFiles[0]?.confidence ?? 0,
    targetFiles,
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
  return buildPack({ task, plan, source }, options);
}
