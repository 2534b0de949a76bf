import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/** A short digest of any JSON value. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

let build: string | undefined;

/** A digest of some settings and of the code in this module's folder, which in a bundle is the whole program. */
export function digestOfRun(settings: unknown): string {
  const folder = new URL(".", import.meta.url);
  build ??= digestOf(
    readdirSync(folder)
      .filter((name) => name.endsWith(".js"))
      .sort()
      .map((name) =>
        createHash("sha256")
          .update(readFileSync(new URL(name, folder)))
          .digest("hex"),
      ),
  );
  return digestOf([build, settings]);
}
