import { lstatSync, statSync } from "node:fs";
import { extname, sep } from "node:path";
import type { Part } from "./clients/client.js";
import { codeOf, isWritable, readIfPresent, realTarget } from "./disk.js";
import { type EntryState, type Memo, Uneditable } from "./editors/editor.js";
import { hasOwnText } from "./editors/instructions.js";
import { type Decoded, decode } from "./encoding.js";
import { readReceipt } from "./receipts.js";
import type { Setup } from "./setup.js";

const MAX_BYTES = 64 << 20;

/** A file as it is, and as it is going to be. */
export interface Draft {
  /** As the client names it. */
  path: string;
  /** After links. */
  target: string;
  bytes: Buffer | undefined;
  original: Decoded;
  text: string;
  memo: Memo;
  /** Whether a new file is made executable. */
  isProgram?: boolean;
}

/** The files of one run. Two names for one file share a draft, as when CLAUDE.md links to AGENTS.md. */
export class Drafts {
  readonly byTarget = new Map<string, Draft>();

  constructor(private readonly setup: Setup) {}

  /** Throws {@link Uneditable} for a file that cannot be read as text. */
  open(path: string): Draft {
    try {
      const target = realTarget(path);
      const draft = this.byTarget.get(target) ?? this.read(path, target);
      this.byTarget.set(target, draft);
      return draft;
    } catch (error) {
      const code = codeOf(error);
      throw code && /^E[A-Z]+$/.test(code) ? new Uneditable(`cannot be read (${code})`) : error;
    }
  }

  private read(path: string, target: string): Draft {
    const { root, dataFolder } = this.setup;
    // A stranger's repository could link AGENTS.md to a shell's start-up file.
    if (root && !target.startsWith(realTarget(root) + sep) && extname(target) !== extname(path)) {
      throw new Uneditable(`is a link to another kind of file outside the project, ${target}`);
    }
    const stats = statSync(target, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Uneditable("is not a regular file");
    if (stats && stats.size > MAX_BYTES) throw new Uneditable("is over 64 MB");
    const bytes = readIfPresent(target);
    const original = decode(bytes ?? Buffer.alloc(0));
    // With no receipt, a file that holds only our entries counts as ours, unless a link needs it.
    const existed = bytes !== undefined && lstatSync(path).isSymbolicLink();
    const memo = readReceipt(dataFolder, target) ?? { existed, notes: {} };
    return { path, target, bytes, original, text: original.text, memo };
  }

  /** Applies one edit, or throws {@link Uneditable} and changes nothing. */
  edit(path: string, change: (text: string, memo: Memo) => string): void {
    const draft = this.open(path);
    const memo = structuredClone(draft.memo);
    const text = change(draft.text, memo);
    if (text === draft.text) return;
    if (!isWritable(draft.target)) throw new Uneditable("cannot be written");
    draft.original.encode(text);
    Object.assign(draft, { text, memo });
  }

  /** The state of a part's entry in one of its files, or why that cannot be told. */
  stateOf(part: Part, path: string): EntryState | Uneditable {
    return attempt(() => {
      const { text, memo } = this.open(path);
      return part.editor.state(text, memo);
    });
  }

  /** The part as it is to be written, given how the others of its client stand. */
  fitted(part: Part, all: Part[]): Part {
    const isOurServer = (other: Part): boolean =>
      other.kind === "server" &&
      ["current", "outdated"].includes(String(this.stateOf(other, this.pathOf(other))));
    return part.withServer && all.some(isOurServer) ? { ...part, editor: part.withServer } : part;
  }

  /** The file that a part belongs in. */
  pathOf(part: Part): string {
    const isInUse = (path: string): boolean =>
      part.kind === "instructions" ? hasOwnText(this.open(path).text) : this.open(path).bytes !== undefined;
    const holdsOurs = (path: string): boolean => this.stateOf(part, path) !== "absent";
    return (
      (part.kind === "instructions" ? undefined : part.paths.find(holdsOurs)) ??
      part.paths.find((path) => attempt(() => isInUse(path))) ??
      part.create ??
      part.paths[0] ??
      ""
    );
  }
}

/** The work's result, or the reason that its file has to be left alone. */
export function attempt<T>(work: () => T): T | Uneditable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Uneditable) return error;
    // The parsers recurse, so some thousands of levels use up the stack.
    if (error instanceof RangeError && /call stack/.test(error.message))
      return new Uneditable("is nested too deeply");
    throw error;
  }
}
