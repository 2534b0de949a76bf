import type { InventoryFile } from "@firstread/contracts";
import { type Container, jsonSection, type Sections } from "./format/container.js";

type FileKind = [role: InventoryFile["role"], language: string, packageFolder: string];

const HASH_LENGTH = 40;

/** Files as columns, which load several times faster than a JSON list of objects. */
export function fileSections(files: readonly InventoryFile[]): Sections {
  const kindIds = new Map<string, number>();
  const kinds: FileKind[] = [];
  const fileKinds = Uint32Array.from(files, (file) => {
    const key = `${file.role}\0${file.language}\0${file.package}`;
    const id = kindIds.get(key) ?? kinds.push([file.role, file.language, file.package]) - 1;
    kindIds.set(key, id);
    return id;
  });
  return {
    paths: jsonSection(files.map(({ path }) => path)),
    hashes: Buffer.from(files.map(({ hash }) => hash).join(""), "latin1"),
    kinds: jsonSection(kinds),
    fileKinds,
  };
}

export function readFiles(container: Container): InventoryFile[] {
  const kinds = container.json<FileKind[]>("kinds");
  const fileKinds = container.integers("fileKinds");
  const hashes = container.bytes("hashes").toString("latin1");
  return container.json<string[]>("paths").map((path, file) => {
    const kind = kinds[fileKinds[file] ?? 0] ?? ["other", "text", "."];
    return {
      path,
      role: kind[0],
      language: kind[1],
      package: kind[2],
      hash: hashes.slice(file * HASH_LENGTH, (file + 1) * HASH_LENGTH),
    };
  });
}
