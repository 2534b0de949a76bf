import type { FileId, SearchIndex } from "@firstread/contracts";
import { tokenize } from "@firstread/retrieval";

// These rules do not use the ranker's task analysis: a fault there must show as a miss, not hide one.

/** The files whose whole path the text gives, or an ending of it that fits no other file. */
export function namedFiles(index: SearchIndex, text: string): Set<string> {
  const words = text.replaceAll("\\", "/").match(/[\p{L}\p{N}_@$+./-]+/gu) ?? [];
  const mentions = new Set(words.map((word) => word.replace(/^\.\//, "").replace(/\.+$/, "")));
  const named = new Set<string>();
  for (const mention of mentions) {
    if (mention.length > 1000 || !/\.[A-Za-z]\w*$/.test(mention)) continue;
    const segments = mention.split("/");
    // An absolute path or a link ends in the file's path. A bare name after other folders is another file.
    const endings = segments.map((_, at) => segments.slice(at).join("/"));
    const whole = endings.find(
      (path, at) => (at === 0 || path.includes("/")) && index.fileId(path) !== undefined,
    );
    const fits = whole
      ? [whole]
      : index.files.flatMap(({ path }) => (path.endsWith(`/${mention}`) ? path : []));
    if (fits.length === 1 && fits[0]) named.add(fits[0]);
  }
  return named;
}

/** Names that cannot be plain words: with an underscore or an inner capital, or in backticks. */
function codeNames(text: string): Set<string> {
  const shaped = (text.match(/[A-Za-z_$][\w$]*/g) ?? []).filter((name) => /[^_]_[^_]|[a-z][A-Z]/.test(name));
  const quoted = [...text.matchAll(/`(?:\w{1,80}(?:\.|::|#)){0,9}(\w+)(?:\(\))?`/g)].map(
    (match) => match[1] ?? "",
  );
  return new Set([...shaped, ...quoted]);
}

/** The file that a passage belongs to. */
function fileOfPassage({ text: { passageOffsets } }: SearchIndex, passage: number): FileId {
  let [low, high] = [0, passageOffsets.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((passageOffsets[middle] ?? 0) <= passage) low = middle;
    else high = middle;
  }
  return low;
}

function isDefinedElsewhere(index: SearchIndex, name: string, file: FileId): boolean {
  const term = tokenize(name).at(-1);
  if (term === undefined) return true;
  const others = new Set([...index.text.postings(term).passages].map((each) => fileOfPassage(index, each)));
  return [...others].some(
    (other) =>
      other !== file &&
      index.files[other]?.role === "source" &&
      index.facts(other)?.symbols.some((symbol) => symbol.name === name),
  );
}

/** Those of the paths that the text names, or that alone define a name which the text writes as code. */
export function protectedFiles(index: SearchIndex, text: string, paths: readonly string[]): string[] {
  const [named, names] = [namedFiles(index, text), codeNames(text)];
  return paths.filter((path) => {
    if (named.has(path)) return true;
    const file = index.fileId(path);
    if (file === undefined) return false;
    return index
      .facts(file)
      ?.symbols.some(({ name }) => names.has(name) && !isDefinedElsewhere(index, name, file));
  });
}
