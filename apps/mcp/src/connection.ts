import { isAbsolute } from "node:path";
import { isInputError } from "@firstread/contracts";
import { locateGit } from "@firstread/inventory";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { chooseRoot, expandFolder, hasDefaultRoot, type RootClues } from "./choose-root.js";
import { reportProgress } from "./progress.js";
import { replyLimit } from "./reply/limit.js";
import type { Request, Session } from "./session.js";
import { log } from "./stdio/output.js";

/** What the SDK hands a request's handler. */
export type Extra = ServerContext;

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

const ENVELOPE = z.object({
  [CLIENT_INFO_META_KEY]: z.object({ name: z.string() }).optional(),
  [CLIENT_CAPABILITIES_META_KEY]: z.object({ roots: z.unknown().optional() }),
});

/** From revision 2026-07-28 on there is no handshake, and each request says who sends it. */
const envelopeOf = (extra: Extra) => ENVELOPE.safeParse(extra.mcpReq.envelope).data;

/** Joins a request to what its client has told us: its folders, and the size of reply that it takes. */
export class Connection {
  readonly session: Session;
  readonly #server: Server;
  #roots: string[] = [];
  #rootsAsked: Promise<unknown> | undefined;

  constructor(server: Server, session: Session, hasHandshake: boolean) {
    if (!hasHandshake) this.#rootsAsked = Promise.resolve();
    this.#server = server;
    this.session = session;
  }

  #maxBytes(extra: Extra): number {
    const client = envelopeOf(extra)?.[CLIENT_INFO_META_KEY] ?? this.#server.getClientVersion();
    return this.session.options.maxReplyBytes ?? replyLimit(client?.name);
  }

  /**
   * Without a handshake, a server can ask for the client's folders only in place of an answer. Roots are
   * deprecated there, so this does so only when nothing else names a project.
   */
  rootsQuestion(repo: unknown, extra: Extra): InputRequiredResult | undefined {
    if (!envelopeOf(extra)?.[CLIENT_CAPABILITIES_META_KEY].roots) return undefined;
    const answer = inputResponse(extra.mcpReq.inputResponses, "roots");
    this.#roots = answer.kind === "roots" ? answer.roots.map(({ uri }) => expandFolder(uri)) : [];
    const isNamed = typeof repo === "string" && isAbsolute(expandFolder(repo));
    if (isNamed || extra.mcpReq.inputResponses || hasDefaultRoot(this.#clues({}))) return undefined;
    return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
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

  #clues({ repo, paths = [] }: Place): RootClues {
    const { options, startFolder } = this.session;
    return { repo, paths, clientRoots: this.#roots, configured: options.repo, startFolder };
  }

  async #root(place: Place): Promise<string> {
    await (this.#rootsAsked ?? this.askForRoots());
    return chooseRoot(this.#clues(place));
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
    const progressToken = extra.mcpReq._meta?.progressToken;
    const onProgress =
      progressToken === undefined
        ? undefined
        : reportProgress((progress) => {
            const params = { ...progress, progressToken };
            void extra.mcpReq.notify({ method: "notifications/progress", params });
          });
    const call = {
      signal: extra.mcpReq.signal,
      onProgress,
      maxWaitMs: Math.max(0, deadline - performance.now()),
    };
    const [session, maxBytes] = [this.session, this.#maxBytes(extra)];
    return session.resident.use(root, (repo) => work({ session, repo, call, maxBytes }));
  }
}
