import { isDeepStrictEqual } from "node:util";
import { hookAuthor, toShellLine } from "../launcher.js";
import type { Editor } from "./editor.js";
import { insert, type JsonPath, remove, replace, valueAt } from "./json-text.js";
import { isRecord, NAME } from "./server-entry.js";

type Fields = Record<string, unknown>;

/** How one client lists its hooks. */
export interface HookLayout {
  client: string;
  /** The top-level object that has a list for each event, or with `isOneList` the list for all. */
  section: string;
  isOneList?: boolean;
  /** The item to add for each event: a handler, or an object that holds one. */
  items: Record<string, Fields>;
}

interface Handler {
  event: string;
  /** The handler, and the item if it has the item to itself. */
  path: JsonPath;
  itemPath: JsonPath;
  item: unknown;
  fields: Fields;
  author: "install" | "user";
}

const LINE_KEYS = ["command", "commandWindows", "bash", "powershell"];
/** What a handler runs. Its other keys, such as a timeout, stay as the user has set them. */
const LAUNCH_KEYS = ["type", ...LINE_KEYS, "args", "server", "tool", "input"];

const launchOf = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => LAUNCH_KEYS.includes(key)));

function authorOf(fields: Fields, client: string): Handler["author"] | undefined {
  if (fields.server === NAME && fields.tool === "hook") return "install";
  const lines = Array.isArray(fields.args)
    ? [toShellLine([fields.command, ...fields.args].map(String), "linux")]
    : LINE_KEYS.flatMap((key) => fields[key] ?? []);
  const authors = lines.map((line) => hookAuthor(line, client));
  if (!authors.some(Boolean)) return undefined;
  return authors.every((author) => author === "install") ? "install" : "user";
}

/** An item's handlers, each with the way to it. */
function handlersIn(item: unknown): [JsonPath, unknown][] {
  if (!isRecord(item)) return [];
  if (Array.isArray(item.hooks)) return item.hooks.map((handler, at) => [["hooks", at], handler]);
  return isRecord(item.action) ? [[["action"], item.action]] : [[[], item]];
}

function findHandlers(text: string, { client, section, isOneList }: HookLayout): Handler[] {
  const listed = valueAt(text, [section]);
  const lists: [JsonPath, unknown][] = isOneList
    ? [[[section], listed]]
    : Object.entries(isRecord(listed) ? listed : {}).map(([event, items]) => [[section, event], items]);
  return lists.flatMap(([listPath, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item: unknown, position) =>
      handlersIn(item).flatMap(([inner, fields], _, all): Handler[] => {
        const author = isRecord(fields) && authorOf(fields, client);
        if (!author || !isRecord(item)) return [];
        const [outer, event] = [[...listPath, position], String(listPath[1] ?? item.trigger)];
        const path = [...outer, ...inner];
        return [{ event, path, itemPath: all.length === 1 ? outer : path, item, fields, author }];
      }),
    ),
  );
}

/** Our hooks in a JSON file. They go last in each list, since Codex ties a user's approvals to positions. */
export function jsonHooks(layout: HookLayout): Editor {
  const { section, items, isOneList } = layout;
  const lists = Object.fromEntries(Object.entries(items).map(([event, item]) => [event, [item]]));
  /** The handler as it should be, if that differs. One under an event that we do not ask for is left as it is. */
  function update({ event, fields, author }: Handler): Fields | undefined {
    const wanted = handlersIn(items[event])[0]?.[1];
    if (author === "user" || !isRecord(wanted) || isDeepStrictEqual(launchOf(fields), launchOf(wanted)))
      return undefined;
    const kept = Object.entries(fields).filter(([key]) => !LAUNCH_KEYS.includes(key));
    return { ...launchOf(wanted), ...Object.fromEntries(kept) };
  }
  return {
    snippet: JSON.stringify({ [section]: isOneList ? Object.values(items) : lists }, null, 2),
    state(text) {
      const found = findHandlers(text, layout);
      if (found.length === 0) return "absent";
      if (found.some(({ author }) => author === "user")) return "custom";
      const isComplete = Object.keys(items).every((name) => found.some(({ event }) => event === name));
      if (!isComplete || found.some(update)) return "outdated";
      return found.every(({ event, item }) => isDeepStrictEqual(item, items[event])) ? "current" : "custom";
    },
    add(text, memo) {
      const found = findHandlers(text, layout);
      let result = text;
      for (const handler of found) {
        const updated = update(handler);
        if (updated) result = replace(result, handler.path, updated);
      }
      for (const [event, item] of Object.entries(items)) {
        if (found.some((handler) => handler.event === event)) continue;
        result = insert(result, isOneList ? [section] : [section, event], undefined, item, memo);
      }
      return result;
    },
    // From the last, so that the positions of the others hold.
    remove: (text, memo) =>
      findHandlers(text, layout)
        .filter(({ author }) => author === "install")
        .reduceRight((result, { itemPath }) => remove(result, itemPath, memo), text),
  };
}
