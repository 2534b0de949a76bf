import type { TextFacts } from "../text-facts.js";
import { type Convention, declareRoute, migrates, models, uses, visitNested } from "./convention.js";

/** What a scope adds to the routes inside it. */
interface Scope {
  path: string;
  module: string;
}

function readRouteLine(out: TextFacts, line: string, index: number, outer: Scope[]): Scope | undefined {
  const [, word = "", path = "", module = "", action] =
    /^(\w+)[ (]"([^"]*)"(?:,\s*([A-Z][\w.]*))?(?:,\s*:(\w+))?/.exec(line) ?? [];
  if (word === "scope") return { path, module };
  if (!module || !/^(?:get|post|put|patch|delete|live|resources|forward)$/.test(word)) return undefined;
  declareRoute(out, index, word, ...outer.map((scope) => scope.path), path);
  const names = [...outer.map((scope) => scope.module), module].filter(Boolean).join(".").split(".");
  // A live route's action is a value that the view is given, not a function.
  if (action && word !== "live") out.refer(action, "call", index, names.join("."));
  else out.refer(names.pop() ?? "", "type", index, names.join("."));
  return word === "resources" ? { path: `${path}/:id`, module: "" } : undefined;
}

/** Phoenix, with LiveView and Ecto. */
export const PHOENIX: Convention[] = [
  {
    languages: "elixir",
    pattern: /\buse (?:Phoenix\.Router|\w+, :router)\b/g,
    read: (out) => visitNested<Scope>(out.text, (...line) => readRouteLine(out, ...line)),
  },
  uses("view", "elixir", /\brender\((?:conn, )?(?::(\w+)|"([\w.]+)")/g),
  uses("component", "elixir template", /\bphx-hook="(\w+)"/g),
  uses("setting", "elixir", /\bApplication\.(?:get|fetch|compile)_env!?\(:\w+, :(\w+)/g),
  {
    languages: "elixir",
    pattern: /^[ \t]*config :\w+,\s*((?:\w+:.*,\n\s*)*\w+:)/gm,
    read(out, [all = "", list = ""], index) {
      for (const { 1: name = "", index: at } of list.matchAll(/(?:^|\n\s*)(\w+):/g))
        out.declareKey("setting", name, index + all.length - list.length + at + 1);
    },
  },
  migrates("elixir", /\b(?:create|alter|create_if_not_exists) table\([:"](\w+)/g),
  models("elixir", /\bschema "(\w+)" do/g),
];
