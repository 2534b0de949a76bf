import type { FilesResult } from "@firstread/contracts";
import { scanFiles } from "@firstread/inventory";
import type { UseOptions } from "@firstread/store";

/** Scans the working tree. */
export async function listFiles(
  root: string,
  { signal, onProgress }: Pick<UseOptions, "signal" | "onProgress">,
): Promise<FilesResult> {
  signal?.throwIfAborted();
  const { files, skipped, diagnostics } = await scanFiles(root, {
    onProgress(done, total) {
      signal?.throwIfAborted();
      onProgress?.({ phase: "scan", done, total });
    },
  });
  return { schemaVersion: 1, files, skipped, diagnostics };
}
