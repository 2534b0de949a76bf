import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText, toFsPath } from "@firstread/inventory";
import MiniSearch from "minisearch";
import { BUDGET, type System } from "../measure/system.js";
import { searchedFiles } from "./searched-files.js";

/** MiniSearch with its default options, over the path and text of each source file. It indexes anew each time. */
export function minisearchBaseline(): System {
  return {
    name: "minisearch",
    kind: "baseline",
    needsTree: true,
    async answer({ index, text, tree }) {
      if (tree === undefined) throw new Error("The minisearch baseline needs a checkout.");
      const search = new MiniSearch({ fields: ["path", "text"] });
      for (const file of searchedFiles(index, ["source"])) {
        const path = index.files[file]?.path ?? "";
        search.add({ id: path, path, text: decodeText(readFileSync(toFsPath(join(tree, path)))) ?? "" });
      }
      const best = search.search(text).slice(0, BUDGET);
      return { files: best.map(({ id }) => String(id)) };
    },
  };
}
