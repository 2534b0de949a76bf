import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ModelAnswer } from "./api.js";
import { APIS } from "./apis.js";

/** A request of the agent's main loop. */
export interface ModelRequest {
  body: Record<string, unknown>;
  /** Every string in the body, one after another, for searching without minding the API or JSON's escapes. */
  text: string;
}

/** A model on loopback that answers from a script. */
interface ScriptedModel {
  /** Without a final slash or `/v1`. */
  url: string;
  requests: ModelRequest[];
  close(): void;
}

/** Thrown by a script, to refuse a request as a provider would. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly type: string,
  ) {
    super(type);
  }
}

function refuse(response: ServerResponse, error: unknown): void {
  // A 400 ends the client's run, where a 500 would be retried.
  if (!(error instanceof Refusal)) return void response.writeHead(400).end(String(error));
  const { status, type } = error;
  response.writeHead(status, {
    "content-type": "application/json",
    "retry-after": "0",
    "x-should-retry": "false",
  });
  response.end(JSON.stringify({ type: "error", error: { type, message: "The script refused." } }));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Clients also ask for titles and the like, without tools. Codex's default model gets its tools as an input item. */
function offersTools(body: Record<string, unknown>, json: string): boolean {
  return (Array.isArray(body.tools) && body.tools.length > 0) || json.includes('"additional_tools"');
}

/** Starts a model that speaks every client's API. `answer` is asked once for each request of the main loop. */
export async function startModel(
  answer: (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>,
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  let count = 0;

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const json = await text(incoming);
    const path = incoming.url?.split("?")[0] ?? "";
    const api = incoming.method === "POST" ? APIS.find((candidate) => candidate.path.test(path)) : undefined;
    if (!api) {
      response.writeHead(/count_?tokens$/i.test(path) ? 200 : 404, { "content-type": "application/json" });
      response.end(JSON.stringify({ input_tokens: 10, totalTokens: 10 }));
      return;
    }
    const body = JSON.parse(json);
    const request = { body, text: stringsIn(body).join("\n") };
    const isMain = offersTools(body, json);
    if (isMain) requests.push(request);
    const events = api.events(isMain ? await answer(request) : { text: "Done." }, String(++count));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      if (typeof event === "string") response.write(`data: ${event}\n\n`);
      else response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error) => refuse(response, error));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
