import { posix } from "node:path";
import type { ChangedFile, Side } from "../../check/changed-file.js";
import { escaped, modulesOf } from "../../check/code/construct.js";
import { isImport } from "../../check/code/nodes.js";
import type { Hit } from "../matching.js";

/** An import in a language whose trees are not read here, as Dart, Swift, Elixir or a style sheet. */
const IMPORT_LINE =
  /^\s*@?(?:import|export|alias|use|require|require_relative)\b[\s(]*(?:url\()?["']?(?:package:)?([\w@./:-]+)/;

async function importsOf(
  file: ChangedFile,
  side: Side,
): Promise<{ line: number; endLine: number; modules: string[] }[]> {
  const nodes =
    file.isParsed && !/^(?:dart|swift|elixir|ruby)$/.test(file.language) && (await file.nodes(side));
  if (nodes)
    return nodes
      .filter(
        (node) =>
          isImport(node) ||
          (node.type === "export_statement" && node.children.some(({ field }) => field === "source")),
      )
      .map((node) => ({
        line: node.line,
        endLine: node.line + node.text.trim().split("\n").length - 1,
        modules: modulesOf(node),
      }));
  return file
    .layers(side)
    .code.split("\n")
    .flatMap((text, at) => {
      const module = IMPORT_LINE.exec(text)?.[1];
      return module ? [{ line: at + 1, endLine: at + 1, modules: [module] }] : [];
    });
}

/** What an import may be called in a rule: as it is written, and by its path from the root. */
function namesOf(module: string, from: string): string[] {
  const folder = posix.dirname(from);
  if (/^\.\.?(?:\/|$)/.test(module)) return [posix.join(folder, module)];
  const [, dots, rest = ""] = /^(\.+)(.*)/.exec(module) ?? [];
  if (dots) return [posix.join(folder, "../".repeat(dots.length - 1), rest.replaceAll(".", "/"))];
  const aliased = /^[@~#]\/(.*)/.exec(module)?.[1];
  if (aliased) return [module, aliased, `${/^(?:.*\/)?(?:src|app)\//.exec(from)?.[0] ?? ""}${aliased}`];
  return [module, module.replace(/::|[.\\]/g, "/")];
}

/** Where a file imports one of the modules, or anything in it. `*` stands for any text. */
export async function importHits(
  modules: string[],
  file: ChangedFile,
  side: Side,
): Promise<Hit[] | undefined> {
  if (file.role !== "source" && file.role !== "test") return undefined;
  const patterns = modules.map((name) => {
    const [head = "", ...tail] = name
      .replace(/^(?:node|package):|^\.?\/|\/\**$|\.(?:[cm]?[jt]sx?|py|rb)$/g, "")
      .split(/\*+/);
    // One wildcard is enough, and more could make matching slow.
    return new RegExp(
      `^${escaped(head)}${tail.length > 0 ? `.*${escaped(tail.at(-1) ?? "")}` : ""}(?:$|[./:\\\\])`,
    );
  });
  const isBanned = (module: string): boolean =>
    namesOf(module, file.path).some((name) => patterns.some((each) => each.test(name)));
  return (await importsOf(file, side))
    .filter((each) => each.modules.some(isBanned))
    .map(({ line, endLine }) => ({ file, line, endLine }));
}
