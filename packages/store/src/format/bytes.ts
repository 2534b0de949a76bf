/** Stored bytes that are missing, cut short or altered. The cure is to rebuild. */
export class DamagedCacheError extends Error {
  override readonly name = "DamagedCacheError";
}

/** Detects damage, not tampering: any change within one word changes the result. */
export function checksum(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = bytes.length + 1;
  let at = 0;
  for (const end = bytes.length - 3; at < end; at += 4) {
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ view.getInt32(at, true), 0x9e3779b1);
  }
  for (; at < bytes.length; at++) sum = Math.imul(sum ^ view.getUint8(at), 0x01000193);
  return sum >>> 0;
}

/** Returns the bytes if they have the expected checksum. */
export function verified(bytes: Buffer, expected: number | undefined): Buffer {
  if (checksum(bytes) !== expected) throw new DamagedCacheError("A checksum does not match.");
  return bytes;
}

/** A growing buffer of variable-length integers. */
export class ByteWriter {
  #bytes: Buffer;
  length = 0;

  constructor(expectedLength = 0) {
    this.#bytes = Buffer.allocUnsafe(Math.max(1 << 16, expectedLength));
  }

  varint(value: number): void {
    if (this.length + 5 > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], this.#bytes.length * 2);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.#bytes[this.length++] = rest | 128;
    this.#bytes[this.length++] = rest;
  }

  /** What was written from `start` on; valid until the next write. */
  slice(start = 0): Buffer {
    return this.#bytes.subarray(start, this.length);
  }
}

/** Reads what a {@link ByteWriter} wrote. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  varint(): number {
    let byte = this.#bytes[this.at++] ?? 0;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = this.#bytes[this.at++] ?? 0;
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  }
}
