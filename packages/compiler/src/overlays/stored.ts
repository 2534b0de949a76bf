import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import type { EdgeSource, Overlay } from "@firstread/graph/internal/overlays";
import { writeWhole } from "@firstread/state";
import { dataFolderOf } from "../memory/data-folder.js";

const FORMAT_VERSION = 1;

/** An overlay as it is kept. */
export interface StoredOverlay extends Overlay {
  name: string;
  format: EdgeSource["format"];
}

/** Why a kept file cannot be used. */
type Unusable = "newer" | "damaged";

/** Where the overlay of a name is kept. */
export function overlayFile(folder: string, name: string): string {
  return join(folder, `${createHash("sha256").update(name).digest("hex").slice(0, 16)}.json`);
}

/** Every kept overlay's file, in a fixed order. */
export function overlayFiles(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function isOverlayFile({ path, hash, uses }: Partial<Overlay["files"][number]>): boolean {
  return typeof path === "string" && typeof hash === "string" && Array.isArray(uses);
}

/** Reads a kept overlay; undefined when there is none. */
export function readOverlay(file: string): StoredOverlay | Unusable | undefined {
  try {
    const { version, name, format, files } = JSON.parse(readFileSync(file, "utf8"));
    if (version > FORMAT_VERSION) return "newer";
    const isWhole = version === FORMAT_VERSION && typeof name === "string" && files.every(isOverlayFile);
    return isWhole ? { name, format, files } : "damaged";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? undefined : "damaged";
  }
}

/** The kept overlays, and a diagnostic for each that cannot be used. */
export function readOverlays(folder: string): { overlays: StoredOverlay[]; diagnostics: Diagnostic[] } {
  const overlays: StoredOverlay[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const file of overlayFiles(folder)) {
    const overlay = readOverlay(file);
    if (typeof overlay === "object") overlays.push(overlay);
    else if (overlay) {
      const trouble =
        overlay === "newer"
          ? "was written by a newer Firstread, so it is not used. Upgrade Firstread."
          : "is damaged, so it is not used. Import it again, or delete that file.";
      const message = `The overlay kept in ${file} ${trouble}`;
      diagnostics.push({ code: "overlay_broken", severity: "warning", message, paths: [] });
    }
  }
  return { overlays, diagnostics };
}

/** Writes JSON for its owner alone. Readers see the old file or the new one, never a part. */
export function publishJson(file: string, value: unknown): void {
  writeWhole(file, JSON.stringify(value));
}

/** Keeps an overlay, in place of any other of its name. */
export function writeOverlay(folder: string, overlay: StoredOverlay): void {
  publishJson(overlayFile(folder, overlay.name), { version: FORMAT_VERSION, ...overlay });
}

/** Imported edges cannot be made again from the repository, so they are the user's data and not cache. */
export function overlaysFolder(root: string): string {
  return join(dataFolderOf(root), "overlays");
}
