import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@firstread/contracts";

/** A program's path, from a path or from a name on PATH. */
export function findProgram(name: string): string | undefined {
  const folders = /[/\\]/.test(name) ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders
    .flatMap((folder) => [name, `${name}.exe`].map((file) => resolve(folder, file)))
    .find(existsSync);
}

/** The script of the `firstread` to measure: the given one, else the one built beside this program, else PATH's. */
export function findFirstread(given: string | undefined): string {
  const built = join(fileURLToPath(new URL("../..", import.meta.url)), "cli", "dist", "firstread.js");
  const found = (given === undefined ? [built, findProgram("firstread")] : [given]).find(
    (path) => path !== undefined && existsSync(path),
  );
  if (found) return realpathSync(found);
  throw new InputError(
    "missing_program",
    `There is no ${given ?? "firstread on PATH"}. Give --firstread the path of its dist/firstread.js.`,
  );
}
