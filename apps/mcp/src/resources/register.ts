import { PACK_BUDGETS } from "@firstread/contracts";
import { ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { Connection } from "../connection.js";
import { protocolError } from "../reply/failure.js";
import { sentBytes } from "../reply/limit.js";
import { memory } from "./memory.js";
import { dependencyGraph, summary, testMap } from "./overview.js";
import { parseAddress } from "./resource.js";
import { file, pack, symbol } from "./source.js";

const FIXED = [summary, testMap, dependencyGraph, memory];
const FAMILIES = [pack, file, symbol];
const LONGEST_URI = 2000;

/** Offers the resources. */
export function registerResources(server: Server, connection: Connection): void {
  const { session } = connection;
  server.setRequestHandler("resources/list", () => ({
    resources: [
      ...FIXED.map(({ prefix, name, description, mimeType }) => ({
        uri: prefix,
        name,
        description,
        mimeType,
      })),
      ...session.tasks.entries().flatMap(([taskId]) =>
        Object.entries(PACK_BUDGETS).map(([budget, tokens]) => ({
          uri: `${pack.prefix}${taskId}/${budget}`,
          name: `pack-${taskId}-${budget}`,
          description: `The plan ${taskId} with its source, in ${tokens} tokens.`,
          mimeType: pack.mimeType,
        })),
      ),
    ],
  }));
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: FAMILIES.map(({ prefix, template, name, description, mimeType }) => ({
      uriTemplate: prefix + template,
      name,
      description,
      mimeType,
    })),
  }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }, extra) => {
    const resource =
      FIXED.find(({ prefix }) => uri.split("?")[0] === prefix) ??
      FAMILIES.find(({ prefix }) => uri.startsWith(prefix));
    if (!resource || uri.length > LONGEST_URI) {
      const known = [...FIXED, ...FAMILIES].map(({ prefix, template = "" }) => prefix + template);
      throw new ResourceNotFoundError(
        uri.slice(0, LONGEST_URI),
        `There is no such resource. Use one of ${known.join(", ")}.`,
      );
    }
    try {
      const address = parseAddress(uri, resource.prefix);
      const repo = resource.root?.(address, session) ?? (address.query.get("repo") || undefined);
      const question = connection.rootsQuestion(repo, extra);
      if (question) return question;
      const text = await connection.run({ repo }, extra, (request) =>
        resource.read(address, { ...request, maxBytes: request.maxBytes - sentBytes(uri) }),
      );
      return { contents: [{ uri, mimeType: resource.mimeType, text }] };
    } catch (error) {
      throw extra.mcpReq.signal.aborted ? error : protocolError(error);
    }
  });
}
