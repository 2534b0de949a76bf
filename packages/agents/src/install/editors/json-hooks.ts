import { isDeepStrictEqual } from "node:util";
import { hookAuthor } from "../launcher.js";
import type { Editor } from "./editor.js";
import { insert, type JsonPath, remove, replace, valueAt } from "./json-text.js";
import { isRecord } from "./server-entry.js";

/** How one client lists its hooks. */
interface HookLayout {
  client: string;
  /** The top-level object that has a list for each event. */
  section: string;
  /** The item to add to each event's list: a handler, or a group with one. */
  items: Record<string, object>;
  command: string;
}

interface Handler {
  event: string;
  /** The handler, and the group if it has the group to itself. */
  path: JsonPath;
  itemPath: JsonPath;
  item: unknown;
  command: unknown;
  author: "install" | "user";
}

function findHandlers(text: string, { client, section }: HookLayout): Handler[] {
  const events = valueAt(text, [section]);
  return Object.entries(isRecord(events) ? events : {}).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item: unknown, position) => {
      const group: unknown[] | undefined =
        isRecord(item) && Array.isArray(item.hooks) ? item.hooks : undefined;
      return (group ?? [item]).flatMap((handler, inGroup) => {
        const command = isRecord(handler) ? handler.command : undefined;
        const author = hookAuthor(command, client);
        const outer = [section, event, position];
        const path = group ? [...outer, "hooks", inGroup] : outer;
        return author
          ? { event, path, itemPath: group?.length === 1 ? outer : path, item, command, author }
          : [];
      });
    }),
  );
}

/** Our hooks in a JSON file. They go last in each list, since Codex ties a user's approvals to positions. */
export function jsonHooks(layout: HookLayout): Editor {
  const { section, items, command } = layout;
  const lists = Object.fromEntries(Object.entries(items).map(([event, item]) => [event, [item]]));
  return {
    snippet: JSON.stringify({ [section]: lists }, null, 2),
    state(text) {
      const found = findHandlers(text, layout);
      if (found.length === 0) return "absent";
      if (found.some(({ author }) => author === "user")) return "custom";
      const isComplete = Object.keys(items).every((name) => found.some(({ event }) => event === name));
      if (!isComplete || found.some((handler) => handler.command !== command)) return "outdated";
      return found.every(({ event, item }) => isDeepStrictEqual(item, items[event])) ? "current" : "custom";
    },
    add(text, memo) {
      const found = findHandlers(text, layout);
      let result = text;
      for (const handler of found) {
        if (handler.author === "user" || handler.command === command) continue;
        result = replace(result, [...handler.path, "command"], command);
      }
      for (const [event, item] of Object.entries(items)) {
        if (found.some((handler) => handler.event === event)) continue;
        result = insert(result, [section, event], undefined, item, memo);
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
