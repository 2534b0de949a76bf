import { createHash } from "node:crypto";
import { deeper } from "./depth.js";
import { opaqueText } from "./display.js";

/** V8 hashes longer strings by length alone, which would make a set of them quadratic. */
const MAX_HASHED_LENGTH = 16_000;

/** How to tell functions and symbols apart. */
type NameOpaque = (value: unknown) => string;

/** A text that is equal for deeply equal values of equal types. Key and set order do not count. */
export function identityOf(value: unknown, nameOpaque: NameOpaque, depth = 0): string {
  if (typeof value === "string") return `s${value.length}:${value}`;
  if (value == null) return "null";
  if (typeof value === "function" || typeof value === "symbol") return `f(${nameOpaque(value)})`;
  if (typeof value !== "object") return typeof value === "bigint" ? `${value}n` : String(value);
  const inner = deeper(depth);
  const of = (item: unknown): string => identityOf(item, nameOpaque, inner);
  if (Array.isArray(value)) return `[${Array.from(value, of).join()}]`;
  if (value instanceof Set) return `set(${Array.from(value, of).sort().join()})`;
  if (value instanceof Map) return `map(${Array.from(value, of).sort().join()})`;
  const text = opaqueText(value);
  if (text !== undefined) return `o(${of(text)})`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${of(key)}=${of((value as Record<string, unknown>)[key])}`);
  return `{${members.join()}}`;
}

/** The SHA-256 of a text, in hex. Lone surrogates stay distinct. */
export function digest(text: string): string {
  return createHash("sha256").update(text, "utf16le").digest("hex");
}

/** Makes keys for a Map or Set that compare values deeply, and functions by reference. */
export function createKeyMaker(): (value: unknown) => unknown {
  const references = new Map<unknown, string>();
  const byReference: NameOpaque = (value) => {
    if (!references.has(value)) references.set(value, String(references.size));
    return references.get(value) ?? "";
  };
  return (value) => {
    if (typeof value === "number") return value;
    const identity = identityOf(value, byReference);
    return identity.length > MAX_HASHED_LENGTH ? `#${digest(identity)}` : identity;
  };
}
