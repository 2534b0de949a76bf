import { createHash } from "node:crypto";
import type { GitSetup } from "./git-setup.js";
import { STAMP_LENGTH, type Stamps } from "./stamps.js";

/** Raise this when the layout changes, and whenever a file could be judged differently. */
const STATE_VERSION = 2;
const HEADER_BYTES = 16;

/** The bytes at the end of a state that hold the SHA-1 of the rest. */
const CHECKSUM_BYTES = 20;

/** What a whole scan rests on, apart from stamps. If any of it changes, the scan starts afresh. */
export interface Premises {
  root: string;
  settings: string;
  /** The root and each nested work tree that was entered, with its git set-up. */
  git: [folder: string, setup: GitSetup | null][];
}

/** What one scan leaves for the next. */
export interface ScanState {
  premises: Premises;
  stamps: Stamps;
  /** Stays encoded, since it is needed only after a change. */
  findings: Buffer;
}

const checksum = (state: Uint8Array): Buffer =>
  createHash("sha1").update(state.subarray(0, -CHECKSUM_BYTES)).digest();

/** Lays a state out as header, stamps, JSON, findings and checksum. */
export function encodeState({ premises, stamps, findings }: ScanState): Buffer {
  const json = Buffer.from(JSON.stringify([premises, stamps.paths]));
  const header = Uint32Array.of(STATE_VERSION, stamps.values.byteLength, json.length, findings.length);
  const state = Buffer.concat([
    new Uint8Array(header.buffer),
    new Uint8Array(stamps.values.buffer),
    json,
    findings,
    Buffer.alloc(CHECKSUM_BYTES),
  ]);
  state.set(checksum(state), state.length - CHECKSUM_BYTES);
  return state;
}

/** Undefined for bytes that are not an intact state of this version. */
export function decodeState(state: Uint8Array): ScanState | undefined {
  if (!checksum(state).equals(state.subarray(-CHECKSUM_BYTES))) return undefined;
  try {
    const bytes = Buffer.from(state.buffer, state.byteOffset, state.byteLength);
    // Copied, because typed arrays need aligned memory.
    const copy = (start: number, end: number) => new Uint8Array(bytes.subarray(start, end)).buffer;
    const [version, stampBytes = 0, jsonBytes = 0, findingBytes = 0] = new Uint32Array(copy(0, HEADER_BYTES));
    const jsonStart = HEADER_BYTES + stampBytes;
    const jsonEnd = jsonStart + jsonBytes;
    if (version !== STATE_VERSION || jsonEnd + findingBytes + CHECKSUM_BYTES !== bytes.length)
      return undefined;
    const [premises, paths]: [Premises, string[]] = JSON.parse(bytes.toString("utf8", jsonStart, jsonEnd));
    const values = new Float64Array(copy(HEADER_BYTES, jsonStart));
    if (values.length !== paths.length * STAMP_LENGTH || !Array.isArray(premises.git)) return undefined;
    return { premises, stamps: { paths, values }, findings: bytes.subarray(jsonEnd, -CHECKSUM_BYTES) };
  } catch {
    return undefined;
  }
}
