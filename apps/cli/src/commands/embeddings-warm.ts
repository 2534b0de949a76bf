import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { WarmProgress } from "@firstread/contracts";
import { formatBytes, renderListing } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { isTerminal, writeErr } from "../streams.js";
import { withRepo } from "../with-repo.js";

const LOG_EVERY_MS = 10_000;

/** Warming can take minutes, so a log with no bar gets a line now and then. */
function progressLog(): (progress: WarmProgress) => void {
  let nextLine = Date.now() + LOG_EVERY_MS;
  return ({ phase, done, total }) => {
    if (Date.now() < nextLine) return;
    nextLine = Date.now() + LOG_EVERY_MS;
    writeErr(
      phase === "embed"
        ? `Embedded ${done} of ${total} files\n`
        : `Downloaded ${formatBytes(done)} of ${formatBytes(total)}\n`,
    );
  };
}

/** `firstread embeddings warm` */
export async function run(call: Call): Promise<number> {
  const typed = call.value("model");
  const model = typed !== undefined && existsSync(typed) ? resolve(typed) : typed;
  const result = await withRepo(call.value("repo"), (repo, onProgress) =>
    repo.warmEmbeddings({ model, onWarmProgress: isTerminal(process.stderr) ? onProgress : progressLog() }),
  );
  const { files, embeddedPassages, downloadedBytes } = result;
  const download = downloadedBytes > 0 ? `; downloaded ${formatBytes(downloadedBytes)}` : "";
  const summary = [
    ["Ready for --semantic, with", { literal: result.model }],
    [`Files with vectors: ${files}; new passages: ${embeddedPassages}${download}.`],
    [
      "Embeddings have not improved the ranking of real tasks. Use them when a task's words are not in the code.",
    ],
  ];
  await printResult(call, result, (_, options) => renderListing({ summary, sections: [] }, options));
  return 0;
}
