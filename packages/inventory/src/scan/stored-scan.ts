import { isAbsolute } from "node:path";
import { decodeFindings, type Findings } from "./findings.js";
import { isUnsettled } from "./stamps.js";
import { decodeState, type ScanState } from "./state.js";

/** The folder of a relative path; "" for the root. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The positions of stamps, by the folder in which a watcher would see them change. */
interface StampGroups {
  byFolder: Map<string, number[]>;
  /** Those that no watcher vouches for: ignore files and git's index, which may be links or lie outside. */
  unwatched: number[];
}

const decoded = new WeakMap<Uint8Array, StoredScan | undefined>();

/** An earlier scan's state. Each table is made when it is first needed, and none may be changed. */
export class StoredScan {
  readonly state: ScanState;
  #findings: Findings | undefined;
  #folders: string[] | undefined;
  #groups: StampGroups | undefined;

  /** Undefined for bytes that are no usable state. */
  static of(bytes: Uint8Array): StoredScan | undefined {
    if (!decoded.has(bytes)) {
      const state = decodeState(bytes);
      decoded.set(bytes, state && new StoredScan(state));
    }
    return decoded.get(bytes);
  }

  private constructor(state: ScanState) {
    this.state = state;
  }

  findings(): Findings {
    this.#findings ??= decodeFindings(this.state.findings);
    return this.#findings;
  }

  folders(): readonly string[] {
    this.#folders ??= [...this.findings().folders.keys()];
    return this.#folders;
  }

  #group(): StampGroups {
    const { stamps } = this.state;
    const byFolder = new Map(this.folders().map((folder): [string, number[]] => [folder, []]));
    const unwatched: number[] = [];
    stamps.paths.forEach((path, position) => {
      const siblings =
        isAbsolute(path) || isUnsettled(stamps, position) ? undefined : byFolder.get(parentOf(path));
      (siblings ?? unwatched).push(position);
      // A folder's own stamp changes with its list of names.
      byFolder.get(path)?.push(position);
    });
    return { byFolder, unwatched };
  }

  /** The positions of the stamps to check when only these folders may have changed; by default, all. */
  positionsIn(suspects: ReadonlySet<string> | undefined): Iterable<number> {
    if (!suspects) return this.state.stamps.paths.keys();
    this.#groups ??= this.#group();
    const { byFolder, unwatched } = this.#groups;
    return new Set([unwatched, ...Array.from(suspects, (folder) => byFolder.get(folder) ?? [])].flat());
  }
}
