import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { hashBlob } from "@firstread/inventory";
import { writeWhole } from "@firstread/state";

/** What was saved with {@link saveValue}; undefined when it is missing or damaged. */
export function readValue<T>(file: string): T | undefined {
  try {
    const bytes = readFileSync(file);
    return bytes.toString("latin1", 0, 40) === hashBlob(bytes.subarray(40))
      ? deserialize(bytes.subarray(40))
      : undefined;
  } catch {
    return undefined;
  }
}

/** Saves a value in the cache. Its file's name must carry the version of its format. */
export function saveValue(file: string, value: unknown): void {
  const bytes = serialize(value);
  writeWhole(file, Buffer.concat([Buffer.from(hashBlob(bytes)), bytes]));
}
