import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { InspectOptions } from "@firstread/compiler";
import { InputError } from "@firstread/contracts";
import { renderInspection, renderListing } from "@firstread/report";
import { stateFolders } from "@firstread/store";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { writeOut } from "../streams.js";
import { readPlanOptions, readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

const KEPT_PAGES = 20;

/** A slip such as `--out src/app.ts`, meant as `--path`, must not cost the file. */
function checkOut(out: string): void {
  let stats: ReturnType<typeof statSync>;
  try {
    stats = statSync(out, { throwIfNoEntry: false });
  } catch (error) {
    throw new InputError(
      "bad_usage",
      `--out cannot be ${out} (${(error as NodeJS.ErrnoException).code}). Name another file.`,
    );
  }
  if (stats?.isDirectory() || /[\\/]$/.test(out))
    throw new InputError("bad_usage", `${out} is a folder. Name a file, such as ${join(out, "plan.html")}.`);
  if (stats?.isFile() && stats.size > 0 && !/\.html?$/i.test(out))
    throw new InputError(
      "bad_usage",
      `${out} exists and is not an HTML file, so it is left alone. Name another file.`,
    );
}

function writeNamed(out: string, html: string): string {
  mkdirSync(dirname(resolve(out)), { recursive: true });
  writeFileSync(out, html);
  return resolve(out);
}

/** Writes outside the repository, where only the latest pages are kept. */
function writeToDataFolder(name: string, html: string): string {
  const folder = join(stateFolders().data, "inspections");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, name), html, { mode: 0o600 });
  const age = (page: string): number => statSync(join(folder, page), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const others = readdirSync(folder).filter((page) => page !== name && /-[0-9a-f]{16}\.html$/.test(page));
  for (const page of others.sort((a, b) => age(b) - age(a)).slice(KEPT_PAGES - 1))
    rmSync(join(folder, page), { force: true });
  return join(folder, name);
}

/** `firstread inspect` */
export async function run(call: Call): Promise<number> {
  const out = call.value("out");
  if (out !== undefined && out !== "-") checkOut(out);
  const task = await readTask(call);
  const inspection = await withRepo(call.value("repo"), (repo) =>
    repo.inspect(task, {
      ...readPlanOptions(call, repo.root),
      // The library checks the budget, and reads a number that is given as text.
      budget: call.value("budget") as InspectOptions["budget"],
      showTask: call.has("show-task"),
    }),
  );
  const html = renderInspection(inspection);
  if (out === "-") {
    await writeOut(html);
    return 0;
  }
  const { repository, plan } = inspection;
  const name = `${repository.replace(/[^\w-]/g, "").slice(0, 32)}-${plan.taskId}.html`;
  const path = out === undefined ? writeToDataFolder(name, html) : writeNamed(out, html);
  await printResult(
    call,
    { schemaVersion: 1, path, inspection, diagnostics: plan.diagnostics },
    (_, options) => renderListing({ summary: [["Wrote", { literal: path }]], sections: [] }, options),
  );
  return 0;
}
