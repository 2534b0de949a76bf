import { singular } from "@firstread/contracts";
import { pascalCase, type TextFacts } from "../text-facts.js";
import { type Convention, declareRoute, migrates, models, uses, visitNested } from "./convention.js";

/** What a block of the router adds to the routes inside it. */
interface Scope {
  path?: string;
  module?: string;
  name?: string;
  controller?: string;
}

/** Each action of a resource, with its method and the end of its path. */
const ACTIONS = [
  ["index", "get", ""],
  ["create", "post", ""],
  ["new", "get", "new"],
  ["show", "get", ":id"],
  ["edit", "get", ":id/edit"],
  ["update", "patch", ":id"],
  ["destroy", "delete", ":id"],
] as const;

const option = (line: string, name: string): string | undefined =>
  new RegExp(`\\b${name}: *[:"']([\\w/#]+)`).exec(line)?.[1];

function readRouteLine(out: TextFacts, line: string, index: number, outer: Scope[]): Scope | undefined {
  const [, word = "", first = ""] = /^(\w+)\(? *(?:[:"']([^\s"',]*))?/.exec(line) ?? [];
  const all = (part: keyof Scope): string[] => outer.flatMap((scope) => scope[part] ?? []);
  const module = option(line, "module");
  const handle = (controller: string, action: string): void => {
    const path = [...all("module"), module ?? [], `${controller}_controller`].flat().join("/");
    out.refer(action, "call", index, path.split("/").map(pascalCase).join("."));
  };
  const name = (...last: string[]): void =>
    out.declareKey("route_name", [...all("name"), ...last].join("_"), index);

  if (word === "namespace") return { path: first, module: first, name: first };
  if (word === "scope") return { path: first || option(line, "path"), module, name: option(line, "as") };
  if (word === "collection") {
    const { path = "" } = outer.at(-1) ?? {};
    return path.endsWith(":id") ? { path: ".." } : undefined;
  }
  const prefix = all("path").join("/").replaceAll("/:id/..", "");
  if (word === "resources" || word === "resource") {
    const isMany = word === "resources";
    const controller =
      option(line, "controller") ??
      (isMany ? first : `${first.replace(/(?<![aeiou])y$/, "ie").replace(/s$/, "")}s`);
    const [, filter, listed = ""] = /\b(only|except): *(%i[[(][^\])]*|\[[^\]]*|:\w+)/.exec(line) ?? [];
    const base = option(line, "path") ?? first;
    for (const [action, method, ending] of ACTIONS) {
      if ((filter && listed.includes(action) !== (filter === "only")) || (!isMany && action === "index"))
        continue;
      declareRoute(out, index, method, prefix, base, isMany ? ending : ending.replace(":id", ""));
      handle(controller, action);
    }
    name(first);
    name(singular(first));
    return { path: isMany ? `${base}/:id` : base, name: singular(first), controller, module };
  }
  if (!/^(?:get|post|put|patch|delete|match|root)$/.test(word)) return undefined;
  const [, controller = all("controller").at(-1), action = first] = /["']([\w/]+)#(\w+)["']/.exec(line) ?? [];
  const base = line.includes("on: :collection") ? prefix.replace(/\/:id$/, "") : prefix;
  declareRoute(out, index, word === "root" ? "get" : word, base, word === "root" ? "" : first);
  if (controller && /^\w+$/.test(action)) handle(controller, action);
  name(option(line, "as") ?? (word === "root" ? word : first.replace(/\W+/g, "_").replace(/^_|_$/g, "")));
  return undefined;
}

/** Ruby on Rails, with Stimulus. */
export const RAILS: Convention[] = [
  {
    languages: "ruby",
    pattern: /\broutes\.draw do/g,
    read: (out) => visitNested<Scope>(out.text, (...line) => readRouteLine(out, ...line)),
  },
  uses(
    "view",
    "ruby template",
    /(?:\brender(?:_to_string)?[ (]\s*|\b(?:partial|template|layout):? )[:"']([\w/]+)(?![\w/#])/g,
  ),
  uses("text", "ruby template", /(?<![\w$])t ["']([\w.]+)["']/g),
  uses("route_name", "ruby template", /(?<![\w@:])(?:new_|edit_)?([a-z]\w*)_(?:path|url)\b(?!:| =)/g),
  uses("component", "markup", /\b(?:data-controller=|controller: )"([\w-]+)/g),
  migrates(
    "ruby",
    /\b(?:(?:create|change|drop)_table|(?:add|remove|rename|change)_(?:column|reference|index))[ (][:"'](\w+)/g,
  ),
  models(
    "ruby",
    /\bclass (?:\w+::)*(\w+) < (?:ApplicationRecord|ActiveRecord::Base)|\bself\.table_name = ["'](\w+)/g,
  ),
  {
    languages: "ruby",
    pattern: /^[ \t]*(?:belongs_to|has_one|has_many|has_and_belongs_to_many) :(\w+)(.*)/gm,
    read(out, [, name = "", options = ""], index) {
      const path = (/class_name: *["']([\w:]+)/.exec(options)?.[1] ?? pascalCase(singular(name))).split("::");
      if (!options.includes("polymorphic")) out.refer(path.pop() ?? "", "type", index, path.join("."));
    },
  },
  {
    languages: "ruby",
    pattern: /^[ \t]*(?:(?:before|after|around)_\w+|validate|helper_method) (:\w+[?!]?(?:, :\w+[?!]?)*)/gm,
    read(out, [, list = ""], index) {
      for (const name of list.split(", ")) out.refer(name.slice(1), "call", index);
    },
  },
  {
    languages: "ruby",
    pattern: /^([ \t]*)create_table[ (][:"'](\w+).*\n((?:\1[ \t].*\n|\n)*)/gm,
    read(out, [block = "", , table = "", body = ""], index) {
      out.define(table, "class", index, index + block.length + 1);
      const offset = index + block.length - body.length;
      for (const { 1: column = "", index: at } of body.matchAll(/\bt\.(?!index|check_)\w+ [:"'](\w+)/g))
        out.define(column, "constant", offset + at, offset + at + 1, table);
    },
  },
];
