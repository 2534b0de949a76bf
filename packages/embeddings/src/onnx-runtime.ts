import { createRequire } from "node:module";
import { InputError } from "@firstread/contracts";

const RUNTIME = "onnxruntime-node";

/** The part of the runtime's API in use. Its own types would need it installed to build this package. */
interface Runtime {
  Tensor: new (type: "int64", values: BigInt64Array, shape: number[]) => unknown;
  InferenceSession: { create(file: string, options: object): Promise<Session> };
}

/** A loaded model. */
export interface Session {
  inputNames: readonly string[];
  outputNames: readonly string[];
  run(
    inputs: Record<string, unknown>,
  ): Promise<Record<string, { data: Float32Array; dims: readonly number[] }>>;
  release(): Promise<void>;
}

/** Finds the runtime beside this package or on NODE_PATH, without loading it. */
export function locateRuntime(): string {
  try {
    return createRequire(import.meta.url).resolve(RUNTIME);
  } catch {
    throw new InputError(
      "embeddings_not_installed",
      `The ONNX runtime is not installed. Install ${RUNTIME} beside @firstread/embeddings, then run \`firstread embeddings warm\`.`,
    );
  }
}

/** Loads the runtime with its telemetry off. */
export function loadRuntime(): Runtime {
  const entry = locateRuntime();
  // The native library reads this as it starts.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return createRequire(import.meta.url)(entry);
}
