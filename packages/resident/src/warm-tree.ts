import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openRepo, type Repo } from "@firstread/compiler";
import { locateGit } from "@firstread/inventory";
import { addressOf } from "./address.js";
import { answer } from "./answer.js";
import { connectRepo } from "./calling/connect-repo.js";
import { rehearse } from "./rehearse.js";
import { Seat } from "./seat.js";
import { TreeWatcher } from "./watching/tree-watcher.js";

/** Changes are taken in, ahead of the next question, once the tree has been still for this long. */
const STILL_MS = 200;
/** At most this often, a question is followed by a check of every file. */
const RECHECK_MS = 60_000;

/** A rehearsal waits for a pause of this length between questions. */
const PAUSE_MS = 50;

/** One working tree in a resident. If this process holds its socket, it is watched; if another does, that is asked. */
export class WarmTree {
  readonly #own: Repo;
  readonly #throughHolder: Repo;
  readonly #watcher: TreeWatcher;
  readonly #seat: Seat;
  #stillTimer: NodeJS.Timeout | undefined;
  #recheckedAt = Date.now();
  #answered = 0;
  #askedAt = -Infinity;
  #isClosed = false;
  /** It was to be warmed, and another process held the socket. */
  #isStandingBy = false;
  /** How many calls are under way. */
  calls = 0;

  /** `onUse` is told of each question, from whichever side. */
  constructor(
    root: string,
    readonly onUse: () => void,
  ) {
    const address = addressOf(root);
    this.#watcher = new TreeWatcher(root, {
      treeChanged: () => this.#catchUpWhenStill(),
      // The socket lies there too, and may be gone.
      markerFolderChanged: () => void setTimeout(() => this.#claim(), STILL_MS).unref(),
    });
    this.#own = openRepo(root, { watcher: this.#watcher });
    this.#throughHolder = connectRepo(root, () => this.#own);
    const answerer = {
      use: this.#run.bind(this, this.#own) as WarmTree["use"],
      count: () => void this.#answered++,
      status: () => ({
        pid: process.pid,
        answered: this.#answered,
        watchedFolders: this.#watcher.watchedFolders,
        sweepReason: this.#watcher.sweepReason,
      }),
    };
    this.#seat = new Seat(
      address,
      (socket) => answer(socket, answerer),
      () => {
        this.#watcher.start(address.folder);
        if (this.#isStandingBy) this.#catchUpWhenStill();
        this.#isStandingBy = false;
      },
    );
  }

  /** Why no process can hold the socket, if so. */
  get trouble(): string | undefined {
    return this.#seat.trouble;
  }

  async #claim(): Promise<boolean> {
    if (process.env.FIRSTREAD_RESIDENT !== "0") await this.#seat.claim();
    if (!this.#seat.isHeld) this.#watcher.stop();
    return this.#seat.isHeld;
  }

  #catchUpWhenStill(): void {
    this.#stillTimer?.refresh();
    this.#stillTimer ??= setTimeout(() => {
      this.#stillTimer = undefined;
      // A checkout is still writing. A question would be answered all the same, from the disk as it is.
      const gitDir = locateGit(this.#own.root)?.gitDir;
      if (gitDir && existsSync(join(gitDir, "index.lock"))) return;
      // The next question meets the same trouble, and reports it to someone who can act.
      this.#own.index().catch(() => {});
    }, STILL_MS).unref();
  }

  async #run<Result>(repo: Repo, work: (repo: Repo) => Promise<Result>): Promise<Result> {
    this.calls++;
    try {
      return await work(repo);
    } finally {
      this.calls--;
      this.#askedAt = performance.now();
      if (this.#seat.isHeld && Date.now() - this.#recheckedAt > RECHECK_MS) {
        this.#recheckedAt = Date.now();
        this.#watcher.doubt();
        this.#catchUpWhenStill();
      }
      this.onUse();
    }
  }

  /** Runs this process's own work. */
  use<Result>(work: (repo: Repo) => Promise<Result>): Promise<Result> {
    return this.#run(this.#own, async (own) => work((await this.#claim()) ? own : this.#throughHolder));
  }

  /** Builds the index and starts to watch, unless another process holds the socket. Says whether this one does. */
  async warm(): Promise<boolean> {
    const isHeld = await this.#claim();
    this.#isStandingBy = this.#seat.isFollowing;
    if (this.#isStandingBy) return false;
    await this.#own.index();
    // The second check starts the watches, on the folders that the first has found.
    await this.#own.index();
    rehearse(this.#own, () => this.#untilIdle()).catch(() => {});
    return isHeld;
  }

  /** False once the tree is closed. */
  async #untilIdle(): Promise<boolean> {
    do await sleep(this.calls > 0 ? PAUSE_MS : 1, undefined, { ref: false });
    while (!this.#isClosed && (this.calls > 0 || performance.now() - this.#askedAt < PAUSE_MS));
    return !this.#isClosed;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#stillTimer);
    await this.#seat.close();
    this.#watcher.stop();
    await this.#own.close();
  }
}
