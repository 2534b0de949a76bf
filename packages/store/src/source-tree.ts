import type { FileFacts, FileId, InventoryFile, SourceTree } from "@firstread/contracts";
import { readSourceText } from "@firstread/inventory";
import { findFile } from "@firstread/inventory/internal";
import type { Segment } from "./segment/segment.js";
import type { Placement } from "./segment/segmented-text.js";

/** Enough for every query; linking a whole repository passes `Infinity`. */
const REMEMBERED_FACTS = 512;

/** Every plan reads the same few manifests, and redacting them takes time. */
const REMEMBERED_TEXTS = 64;
const LONGEST_REMEMBERED_TEXT = 64 * 1024;

/** Facts come from the segments, text from the disk. */
export function openSourceTree(
  root: string,
  files: readonly InventoryFile[],
  segments: readonly Segment[],
  placement: Placement,
  rememberedFacts: number = REMEMBERED_FACTS,
): SourceTree {
  // Two generations: what is asked for again moves to the newer, and so outlives the next change of them.
  let remembered = new Map<FileId, FileFacts | undefined>();
  let older = remembered;
  const texts = new Map<FileId, string>();
  let ids: Map<string, FileId> | undefined;
  let lookups = 0;
  return {
    files,
    fileId(path) {
      // A query looks up a few paths and linking very many.
      if (++lookups < files.length) return findFile(files, path);
      ids ??= new Map(files.map((file, id) => [file.path, id]));
      return ids.get(path);
    },
    facts(file) {
      if (remembered.has(file)) return remembered.get(file);
      const facts =
        older.get(file) ??
        segments[(placement.segments[file] ?? 0) - 1]?.facts(placement.documents[file] ?? 0);
      if (remembered.size >= rememberedFacts) [older, remembered] = [remembered, new Map()];
      remembered.set(file, facts);
      return facts;
    },
    readText(file) {
      const entry = files[file];
      if (!entry) return undefined;
      if (texts.has(file)) return texts.get(file);
      const source = readSourceText(`${root}/${entry.path}`, entry.path);
      if (source?.hash === entry.hash && source.text.length <= LONGEST_REMEMBERED_TEXT) {
        if (texts.size >= REMEMBERED_TEXTS) texts.clear();
        texts.set(file, source.text);
      }
      return source?.text;
    },
  };
}
