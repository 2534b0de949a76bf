import { type FileId, type RepoIndex, routeSegments, type TaskAnalysis } from "@firstread/contracts";
import { findDefinitions, type KeyIndex, type KeyPlace } from "@firstread/graph";
import type { Boost } from "@firstread/retrieval";

const MAX_ROUTES = 3;
/** In log-odds. A router only points at the code, so it counts for less than a file that handles its own route. */
const AMOUNTS = { router: 1, handler: 3, view: 2.5 };

/** The last segments of a URL may be values, such as a user's name. */
function declarationsOf(keys: KeyIndex, url: string): KeyPlace[] {
  const segments = routeSegments(url);
  for (const kept of [segments, [...segments.slice(0, -1), "*"]]) {
    const found = keys.declarationsOf(undefined, {
      space: "route",
      name: `/${kept.join("/")}`,
      line: 0,
      declares: false,
    });
    if (found.length > 0) return found;
  }
  return [];
}

/** From each URL in a task to its route, the code that handles it, and the templates that this renders. */
export function routeLeads(index: RepoIndex, keys: KeyIndex, { routes }: TaskAnalysis): Boost[] {
  const leads = new Map<FileId, Boost>();
  const add = (file: FileId, amount: number, text: string): void => {
    if (amount > (leads.get(file)?.amount ?? 0)) leads.set(file, { file, signal: "route", amount, text });
  };
  for (const url of routes.slice(0, MAX_ROUTES)) {
    const declarations = declarationsOf(keys, url);
    for (const { file, key } of declarations) {
      // A Rails resource declares many routes on one line, and its actions in the same order.
      const routesOnLine = keys
        .keysOf(file)
        .filter(({ space, declares, line }) => space === "route" && declares && line === key.line);
      const onLine = (index.facts(file)?.references ?? []).filter(({ line }) => line === key.line);
      const actions = onLine.filter(({ qualifier }) => qualifier?.endsWith("Controller"));
      const named =
        routesOnLine.length > 1 && actions.length === routesOnLine.length
          ? actions.slice(routesOnLine.indexOf(key)).slice(0, 1)
          : onLine;
      const handlers =
        key.line === 1
          ? []
          : named.flatMap((reference) => findDefinitions(index, index.graph, file, reference));
      const isHandledHere = handlers.every((handler) => handler.file === file);
      add(file, isHandledHere ? AMOUNTS.handler : AMOUNTS.router, `has the route ${key.name}`);
      for (const handler of handlers) {
        const { startLine = 0, endLine = 0, kind } = index.facts(handler.file)?.symbols[handler.symbol] ?? {};
        if (kind === "constant") continue;
        add(handler.file, AMOUNTS.handler, `handles ${key.name}`);
        const views = keys
          .keysOf(handler.file)
          .filter(
            ({ space, declares, line }) =>
              !declares && (space === "view" || space === "file") && startLine <= line && line <= endLine,
          )
          .flatMap((use) => keys.declarationsOf(handler.file, use));
        for (const view of views)
          add(view.file, AMOUNTS.view / Math.sqrt(views.length), `is rendered for ${key.name}`);
      }
    }
  }
  return [...leads.values()];
}
