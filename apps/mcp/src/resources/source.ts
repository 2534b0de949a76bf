import type { FileSlice } from "@firstread/compiler";
import { InputError, type LineRange } from "@firstread/contracts";
import { printable } from "@firstread/report";
import { ENVELOPE_BYTES, sentBytes } from "../reply/limit.js";
import type { AskedTask, Session } from "../session.js";
import { readPack } from "../tools/get-pack.js";
import { type Address, type Resource, withParameter } from "./resource.js";

const DEFINITIONS_SHOWN = 3;
/** The most that one UTF-16 unit takes when it is sent. */
const WORST_CHARACTER_BYTES = 6;

function parseLines(lines: string | null): Partial<LineRange> {
  if (!lines) return {};
  const [, start, dash, end] = /^(\d+)(?:(-)(\d+)?)?$/.exec(lines) ?? [];
  if (!start) throw new InputError("bad_lines", "`lines` must look like 10, 10-40 or 10-.");
  return { startLine: Number(start), endLine: dash && !end ? undefined : Number(end ?? start) };
}

/** As many whole lines as there is room for, and the URI of the rest. */
function fitSlice(slice: FileSlice, query: URLSearchParams, maxBytes: number): string {
  if (sentBytes(slice.text) < maxBytes - ENVELOPE_BYTES) return `${slice.text}\n`;
  const base = file.prefix + slice.path.split("/").map(encodeURIComponent).join("/");
  const note = (next: number): string =>
    next > slice.endLine
      ? ""
      : `\n[For the rest, read ${withParameter({ base, query, rest: "" }, "lines", `${next}-${slice.endLine}`)}]\n`;
  const room = maxBytes - ENVELOPE_BYTES - sentBytes(note(slice.endLine));
  const lines = slice.text.split("\n");
  let used = 0;
  const shown = lines.filter((line) => {
    used += sentBytes(`${line}\n`);
    return used <= room;
  });
  if (shown.length === 0)
    shown.push(`${slice.text.slice(0, Math.max(0, room / WORST_CHARACTER_BYTES - 10))} [line cut]`);
  return `${shown.join("\n")}\n${note(slice.startLine + shown.length)}`;
}

/** Lines of a file. */
export const file: Resource = {
  name: "file",
  description: "An indexed file's text, with secrets redacted. `lines` is a range such as 10-40.",
  prefix: "firstread://file/",
  template: "{+path}{?lines,repo}",
  mimeType: "text/plain",
  async read({ rest, query }, { repo, call, maxBytes }) {
    return fitSlice(
      await repo.readLines(rest, { ...parseLines(query.get("lines")), ...call }),
      query,
      maxBytes,
    );
  },
};

/** A definition's source. */
export const symbol: Resource = {
  name: "symbol",
  description: "The source of a definition, named bare or as Class.method. `path` picks among several.",
  prefix: "firstread://symbol/",
  template: "{name}{?path,repo}",
  mimeType: "text/plain",
  async read({ rest, query }, { repo, call, maxBytes }) {
    const path = query.get("path") ?? undefined;
    const { definitions, omitted, diagnostics } = await repo.related({
      symbol: rest,
      path,
      limit: DEFINITIONS_SHOWN,
      ...call,
    });
    const notes = diagnostics
      .filter(({ code }) => code === "partial_index")
      .map(({ message }) => `[${message}]\n`);
    const maxWaitMs = notes.length > 0 ? 0 : undefined;
    if (omitted.definitions > 0)
      notes.push(`[${omitted.definitions} more have this name. Add ?path= to pick one.]\n`);
    const room = (maxBytes - sentBytes(notes.join(""))) / definitions.length;
    query.delete("path");
    const blocks: string[] = [];
    for (const { path, name, startLine, endLine } of definitions) {
      const heading = `${printable(`${path}:${startLine}-${endLine} ${name}`)}\n`;
      const slice = await repo.readLines(path, { startLine, endLine, ...call, maxWaitMs });
      blocks.push(heading + fitSlice(slice, query, room - sentBytes(heading)));
    }
    return [...blocks, ...notes].join("\n");
  },
};

function askedTask({ rest }: Address, session: Session): AskedTask {
  const asked = session.tasks.get(rest.split("/")[0] ?? "");
  if (asked) return asked;
  throw new InputError("unknown_task", "No recent plan has that id. Call prepare_task again, or get_pack.");
}

/** A recent plan's source. */
export const pack: Resource = {
  name: "pack",
  description: "The pack of a recent plan. `budget` is brief, standard, deep or a number of tokens.",
  prefix: "firstread://pack/",
  template: "{taskId}/{budget}{?part}",
  mimeType: "text/markdown",
  root: (address, session) => askedTask(address, session).root,
  read(address, request) {
    const { task, options } = askedTask(address, request.session);
    const budget = address.rest.split("/")[1] || undefined;
    const part = Number(address.query.get("part") ?? 1);
    const howToGet = (next: number) => `read ${address.base}?part=${next}`;
    return readPack({ task, options, budget, part, howToGet }, request);
  },
};
