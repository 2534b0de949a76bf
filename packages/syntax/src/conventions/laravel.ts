import type { TextFacts } from "../text-facts.js";
import { type Convention, declareRoute, migrates, models, uses, visitNested } from "./convention.js";

/** What a group adds to the routes inside it. */
interface Group {
  path: string;
  name: string;
}

const argumentOf = (line: string, method: string): string =>
  new RegExp(`(?:\\b${method}\\(|["']${method}["'] => )\\s*["']([^"']*)`).exec(line)?.[1] ?? "";

function readRouteLine(out: TextFacts, line: string, index: number, outer: Group[]): Group | undefined {
  const name = argumentOf(line, "(?:name|as)");
  if (/\bgroup\(/.test(line)) return { path: argumentOf(line, "prefix"), name };
  const [, method, path = ""] =
    /\b(get|post|put|patch|delete|any|view|(?:apiR|r)esource)\(\s*["']([^"']*)["']/.exec(line) ?? [];
  if (!method) return undefined;
  declareRoute(out, index, method, ...outer.map((group) => group.path), path);
  if (name) out.declareKey("route_name", outer.map((group) => group.name).join("") + name, index);
  return undefined;
}

/** Laravel, with Blade and Inertia. */
export const LARAVEL: Convention[] = [
  {
    languages: "php",
    pattern:
      /\bRoute::(?:get|post|put|patch|delete|any|view|resource|apiResource|group|prefix|middleware)\([\s\S]*/g,
    read: (out) => visitNested<Group>(out.text, (...line) => readRouteLine(out, ...line)),
  },
  {
    languages: "php",
    pattern: /\[(\w+)::class,\s*["'](\w+)["']\]|["'](\w+Controller)@(\w+)["']/g,
    read: (out, [, owner, method, oldOwner, oldMethod], index) =>
      out.refer(method ?? oldMethod ?? "", "call", index, owner ?? oldOwner),
  },
  uses(
    "view",
    "php template",
    /(?:\b(?:view|markdown|View::make|Inertia::render|inertia)|@(?:extends|include\w*|component|each))\(\s*["']([\w./:-]+)["']/g,
  ),
  uses("route_name", "php template script", /\b(?:to_)?route\(\s*["']([\w.-]+)["']/g),
  uses("setting", "php template", /\b(?:config|Config::get)\(\s*["']([\w.-]+)["']/g),
  migrates("php", /\bSchema::(?:create|table)\(\s*["'](\w+)/g),
  models("php", /\bclass (\w+) extends (?:Model|Authenticatable|Pivot)\b|\bprotected \$table = ["'](\w+)/g),
];
