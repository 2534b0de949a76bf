/** A short file name for any text: its 64-bit FNV-1a digest. Users' data is found by it, so it can never change. */
export function nameFor(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}
