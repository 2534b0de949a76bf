import { isInputError } from "@firstread/contracts";
import { locateGit } from "@firstread/inventory";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { chooseRoot, expandFolder } from "./choose-root.js";
import { reportProgress } from "./progress.js";
import { replyLimit } from "./reply/limit.js";
import type { Request, Session } from "./session.js";
import { log } from "./stdio/output.js";

/** What the SDK hands a request's handler. */
export type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** What a request says about its repository. */
interface Place {
  repo?: string;
  paths?: string[];
}

/** Past five seconds an agent goes back to grep; this leaves time for the query itself. */
const MAX_WAIT_MS = 3200;
const ROOTS_WAIT_MS = 1000;
/** Looser than the SDK's schema, since some clients give plain paths. */
const ROOTS = z.object({ roots: z.array(z.object({ uri: z.string() })) });

/** Joins a request to what its client has told us: its folders, and the size of reply that it takes. */
export class Connection {
  readonly session: Session;
  readonly #server: Server;
  #roots: string[] = [];
  #rootsAsked: Promise<unknown> | undefined;

  constructor(server: Server, session: Session) {
    this.#server = server;
    this.session = session;
  }

  get maxBytes(): number {
    return this.session.options.maxReplyBytes ?? replyLimit(this.#server.getClientVersion()?.name);
  }

  /** Asks the client for its folders. Calls wait for the answer only briefly, but a late one still counts. */
  askForRoots(): Promise<unknown> {
    if (!this.#server.getClientCapabilities()?.roots) return Promise.resolve();
    const answer = this.#server.request({ method: "roots/list" }, ROOTS).then(
      ({ roots }) => {
        this.#roots = roots.map(({ uri }) => expandFolder(uri));
      },
      (error: Error) => log(`the client did not list its roots: ${error.message}`),
    );
    this.#rootsAsked = Promise.race([answer, new Promise((wake) => setTimeout(wake, ROOTS_WAIT_MS))]);
    return this.#rootsAsked;
  }

  async #root({ repo, paths = [] }: Place): Promise<string> {
    await (this.#rootsAsked ?? this.askForRoots());
    return chooseRoot({ repo, paths, clientRoots: this.#roots, configured: this.session.options.repo });
  }

  /** Starts on the index before the first question. A folder without git may be anything, so it waits for one. */
  async warm(): Promise<void> {
    try {
      const root = await this.#root({});
      const isProject = root === this.session.options.repo || locateGit(root)?.workTree === root;
      if (isProject) await this.session.resident.warm(root);
    } catch (error) {
      // The first call meets the same trouble, and reports it to someone who can act.
      if (process.env.FIRSTREAD_DEBUG && !isInputError(error)) log(`warming stopped: ${error}`);
    }
  }

  /** Runs a request's work on the repository that it is about. */
  async run<Result>(
    place: Place,
    extra: Extra,
    work: (request: Request) => Promise<Result>,
  ): Promise<Result> {
    const deadline = performance.now() + MAX_WAIT_MS;
    const root = await this.#root(place);
    const progressToken = extra._meta?.progressToken;
    const onProgress =
      progressToken === undefined
        ? undefined
        : reportProgress((progress) => {
            const params = { ...progress, progressToken };
            void extra.sendNotification({ method: "notifications/progress", params });
          });
    const call = { signal: extra.signal, onProgress, maxWaitMs: Math.max(0, deadline - performance.now()) };
    const { session, maxBytes } = this;
    return session.resident.use(root, (repo) => work({ session, repo, call, maxBytes }));
  }
}
