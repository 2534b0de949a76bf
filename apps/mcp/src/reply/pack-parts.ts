import type { Pack, PackExcerpt } from "@firstread/contracts";
import { renderPack } from "@firstread/report";
import { fitResult } from "./fit.js";
import { ENVELOPE_BYTES, fits, sentBytes } from "./limit.js";

/** Room in each part for the note on how to get the next. */
const NOTE_BYTES = 500;
/** The most that one UTF-16 unit takes once it has been escaped twice. */
const WORST_CHARACTER_BYTES = 7;

/** Cuts text into consecutive pieces, each within `room` as `size` measures it, at line ends where it can. */
function cutLines(text: string, room: number, size: (text: string) => number): string[] {
  const safeRun = new RegExp(`[^]{1,${Math.floor(room / WORST_CHARACTER_BYTES)}}`, "gu");
  const units = text
    .split(/(?<=\n)/)
    .flatMap((line) => (size(line) > room ? (line.match(safeRun) ?? []) : line));
  const pieces = [""];
  let used = 0;
  for (const unit of units) {
    if (used + size(unit) > room) {
      pieces.push("");
      used = 0;
    }
    pieces[pieces.length - 1] += unit;
    used += size(unit);
  }
  return pieces;
}

/** The opening line of the code block that is still open at the end of the text. */
function openFence(markdown: string): string | undefined {
  let open: string | undefined;
  for (const [line, fence = ""] of markdown.matchAll(/^(`{3,})[^`\n]*$/gm)) {
    if (open === undefined) open = line;
    else if (line === fence && open.lastIndexOf("`") < fence.length) open = undefined;
  }
  return open;
}

/** A code block that is cut is closed, and opened again in the next part, so that source stays source. */
function markdownParts(markdown: string, room: number): string[] {
  let carried = "";
  return cutLines(markdown, room, sentBytes).map((piece) => {
    const part = carried + (piece.endsWith("\n") ? piece : `${piece}\n`);
    const fence = openFence(part);
    carried = fence === undefined ? "" : `${fence}\n`;
    return fence === undefined ? part : `${part}${fence.replace(/[^`]+$/, "")}\n`;
  });
}

/** The first part is the pack with as many excerpts as fit. Later ones hold only excerpts. */
function jsonParts(pack: Pack, room: number): object[] {
  const size = (value: unknown): number => sentBytes(JSON.stringify(value));
  const head = fitResult(pack.plan, (plan) => JSON.stringify({ ...pack, plan, excerpts: [] }), room);
  const parts: { excerpts: (PackExcerpt & { continues?: true })[] }[] = [JSON.parse(head)];
  let used = sentBytes(head);
  for (const excerpt of pack.excerpts) {
    const textRoom = Math.max(room / 4, room - size({ ...excerpt, text: "", continues: true }));
    cutLines(excerpt.text, textRoom, size).forEach((text, position) => {
      const piece = { ...excerpt, text, ...(position > 0 && { continues: true as const }) };
      if (used + size(piece) > room) {
        parts.push({ excerpts: [] });
        used = 0;
      }
      parts.at(-1)?.excerpts.push(piece);
      used += size(piece) + 1;
    });
  }
  return parts;
}

/** A pack as one reply, or as several of which each says how to get the next. */
export function packParts(pack: Pack, maxBytes: number, howToGet: (part: number) => string): string[] {
  const whole = renderPack(pack);
  if (fits(whole, maxBytes)) return [whole];
  const room = maxBytes - ENVELOPE_BYTES - NOTE_BYTES;
  const parts = pack.format === "json" ? jsonParts(pack, room) : markdownParts(whole, room);
  return parts.map((content, position) => {
    const part = position + 1;
    const next = part < parts.length ? `For the rest, ${howToGet(part + 1)}.` : undefined;
    return typeof content === "string"
      ? `${content}\n[Part ${part} of ${parts.length}. ${next ?? "That is the whole pack."}]\n`
      : JSON.stringify({ part, parts: parts.length, next, ...content });
  });
}
