// "Add a field like X": whatever knows X is a checklist for the new one.
import {
  type ContextCandidate,
  type Diagnostic,
  type FileId,
  isCatalog,
  type RepoIndex,
  syntaxOf,
  type TaskAnalysis,
} from "@firstread/contracts";
import { type Boost, filesWithName } from "@firstread/retrieval";
import { pathOf } from "../queries/find-paths.js";

const ADDS = /\b(?:add\w*|introduc\w+|support\w*|creat\w+|implement\w*|new|another|need|want)\b/i;
const COMPARISON =
  /(?<!\b(?:would|looks?|seems?|I|we|something|'d|things?|errors?) )\b(?:like|similar(?:ly)? to|(?:same|same way) as|analogous to|modell?ed (?:on|after)|alongside|next to|mirroring)\s+(?:(?:the|our|existing|current|we (?:do|did|have)|for|with)\s+)*[`"']?([A-Za-z_][\w.:#-]*\w)[`"']?((?: [a-z]+){0,2})/i;
const NOT_A_NAME =
  /^(?:an?|this|that|these|those|it|so|to|in|on|other|others|before|above|below|one|you|how|what|when)$/i;
const KIND_OF_THING =
  / (?:fields?|options?|columns?|settings?|cases?|flags?|one|ones|does|is|has|to|in|on|for|and|but|with|of|that|which)\b.*/;
const MAX_READ = 300;
const MAX_PLACES = 30;
/** In log-odds. */
const AMOUNT = 2.5;

/** What a plan says of the thing that a task takes as its model. */
export interface Precedent {
  boosts: Boost[];
  places: ContextCandidate[];
  diagnostics: Diagnostic[];
}

const piecesOf = (name: string): string[] => name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];

/** The first line of each file that spells a name in any case style, alone or inside a longer name. */
function placesOf(
  index: RepoIndex,
  name: string,
): { file: FileId; line: number; count: number }[] | undefined {
  const pieces = piecesOf(name).map((piece) => piece.toLowerCase());
  const files = new Set(
    [pieces.join(" "), pieces.join("_")].flatMap((form) => filesWithName(index, form) ?? []),
  );
  const pattern = new RegExp(pieces.join("[_-]?"), "gi");
  const wanted = [...files].filter((file) => {
    const entry = index.files[file];
    // One catalogue stands for its translations.
    return (
      entry &&
      (!isCatalog(entry.path) || syntaxOf(entry) === "translations") &&
      !/(?:^|\/)change(?:s|log)/i.test(entry.path)
    );
  });
  if (wanted.length > MAX_READ) return undefined;
  return wanted.flatMap((file) => {
    const text = index.readText(file) ?? "";
    const found = [...text.matchAll(pattern)].filter(
      ({ 0: word, index: at }) => /^[A-Z]/.test(word) || !/[A-Za-z]/.test(text[at - 1] ?? ""),
    );
    return found[0]
      ? { file, line: text.slice(0, found[0].index).split("\n").length, count: found.length }
      : [];
  });
}

/** The places that know what the task's new field, option or case is to be like. */
export function findPrecedent(index: RepoIndex, { parts }: TaskAnalysis): Precedent | undefined {
  const written = parts
    .flatMap(({ kind, text }) => (kind === "title" || kind === "prose" ? text : []))
    .join("\n");
  const [, first = "", more = ""] = (ADDS.test(written) && COMPARISON.exec(written)) || [];
  const word = first.split(/[.:#]+/).at(-1) ?? "";
  const isCode = /[_A-Z]/.test(first.slice(1)) || written.includes(`\`${first}`);
  // In a long report, a plain word after "like" is a manner of speaking.
  if (word.length < 3 || NOT_A_NAME.test(word) || (!isCode && written.length > 300)) return undefined;
  const words = [word, ...(isCode ? [] : more.replace(KIND_OF_THING, "").split(" ").filter(Boolean))];
  for (let length = words.length; length > 0; length--) {
    const name = words.slice(0, length).join(" ");
    const places = placesOf(index, name);
    if (places?.length === 0) continue;
    const warn = (message: string): Diagnostic[] => [
      { code: "precedent_too_common", severity: "warning", message, paths: [] },
    ];
    if (!places)
      return isCode
        ? {
            boosts: [],
            places: [],
            diagnostics: warn(
              `Over ${MAX_READ} files know ${name}. \`firstread references\` lists its uses.`,
            ),
          }
        : undefined;
    const lateness = ({ file }: { file: FileId }): number =>
      ["test", "docs"].indexOf(index.files[file]?.role ?? "");
    const kept = places.sort((a, b) => lateness(a) - lateness(b) || b.count - a.count).slice(0, MAX_PLACES);
    const amount = AMOUNT * Math.min(1, Math.sqrt(12 / places.length));
    const reason = (line: number) => ({ signal: "like", text: `knows ${name}, at line ${line}` });
    return {
      boosts: kept
        .filter((place) => lateness(place) < 0)
        .map(({ file, line }) => ({ file, amount, ...reason(line) })),
      places: kept.map(({ file, line }) => ({ path: pathOf(index, file), reasons: [reason(line)] })),
      diagnostics:
        places.length > kept.length
          ? warn(
              `${places.length} files know ${name}, and ${kept.length} are listed. \`firstread references\` lists its uses.`,
            )
          : [],
    };
  }
  return undefined;
}
