import { existsSync } from "node:fs";
import { join } from "node:path";

const CWD = /"cwd":\s*"((?:[^"\\]|\\.){1,500})"/g;
const FILE_PATH = /"file_path":\s*"((?:[^"\\]|\\.){1,500})"/g;

const valuesOf = (text: string, field: RegExp): string[] => [
  ...new Set(Array.from(text.matchAll(field), ([, value = ""]) => value)),
];

/** What comes before a path's longest ending that is in the tree. */
function prefixOf(path: string, folder: string): string | undefined {
  for (let at = path.indexOf("/", 1); at > 0; at = path.indexOf("/", at + 1))
    if (existsSync(join(folder, path.slice(at)))) return path.slice(0, at);
  return undefined;
}

/** A transcript with its author's working trees replaced by `folder`. One conversation may have used several. */
export function relocate(transcript: string, folder: string): string {
  const folders = valuesOf(transcript, CWD);
  const isAround = (root: string, cwd: string): boolean => `${cwd}/`.startsWith(`${root}/`);
  const found = valuesOf(transcript, FILE_PATH)
    .flatMap((path) => prefixOf(path, folder) ?? [])
    .filter((prefix) => folders.some((cwd) => isAround(prefix, cwd)));
  // A README in a folder below the root ends like the root's own.
  const roots = found.filter(
    (root) =>
      !found.some(
        (other) =>
          other !== root && isAround(other, root) && existsSync(join(folder, root.slice(other.length))),
      ),
  );
  const unexplained = folders
    .filter((cwd) => !roots.some((root) => isAround(root, cwd)))
    .sort((a, b) => a.length - b.length);
  const outermost = unexplained.filter(
    (cwd, at) => !unexplained.slice(0, at).some((other) => isAround(other, cwd)),
  );
  const sources = [...new Set([...roots, ...outermost])]
    .filter((root) => root.length > 1)
    .sort((a, b) => b.length - a.length);
  if (sources.length === 0) return transcript;
  const anyRoot = new RegExp(
    `(?:${sources.map((root) => root.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})(?![\\w-])`,
    "g",
  );
  return transcript.replace(anyRoot, () => JSON.stringify(folder).slice(1, -1));
}
