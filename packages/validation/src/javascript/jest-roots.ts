// Jest passes over a file outside its `roots`, even one that is named with `--runTestsByPath`.
import { posix } from "node:path";
import { fieldsOf, stringsOf } from "../fields.js";
import { isInside } from "../paths.js";
import type { Project } from "../project.js";
import type { Manifest } from "./manifest.js";
import type { ToolCall } from "./scripts.js";

/** A setting's strings: none when it is not set, and undefined when a program works it out. */
type Setting = (name: string) => string[] | undefined;

const PLAIN_VALUE = /^(?:\[(?:\s*(?:"[^"]*"|'[^']*')\s*,?)*\s*\]|(?:"[^"]*"|'[^']*')(?=\s*[,}]))/;

function flagValues(flags: readonly string[], name: string): string[] {
  let current: string | undefined;
  return flags.flatMap((word) => {
    const [, flag, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    current = flag ?? current;
    return current === `--${name}` ? (flag === undefined ? word : (attached ?? [])) : [];
  });
}

/** A config file is a program, and is not run: only values that it spells out are read. */
function spelledOut(source: string): Setting {
  const code = source.replace(/^\s*\/\/.*/gm, "");
  return (name) => {
    const [, rest] = new RegExp(`\\b${name}["']?\\s*:\\s*(.*)`, "s").exec(code) ?? [];
    if (rest === undefined) return [];
    return PLAIN_VALUE.exec(rest)?.[0]
      .match(/"[^"]*"|'[^']*'/g)
      ?.map((text) => text.slice(1, -1));
  };
}

/** False only for a Jest call whose roots are known, and leave the test out. */
export function reaches(
  project: Project,
  { folder, fields }: Manifest,
  call: ToolCall,
  test: string,
): boolean {
  if (call.tool.name !== "jest" || call.lacks.some((name) => name.startsWith("-"))) return true;
  const config = call.config ?? call.tool.configFiles.find((file) => project.has(folder, file));
  const configured: Setting =
    config === undefined
      ? (name) => stringsOf(fieldsOf(fields.jest)[name])
      : spelledOut(project.read(folder, config));
  const setting: Setting = (name) => {
    const given = flagValues(call.flags, name);
    return given.length > 0 ? given : configured(name);
  };
  const [rootDirs, roots] = [setting("rootDir"), setting("roots")];
  // Each project has roots of its own.
  const hasProjects = setting("projects")?.length !== 0 || "projects" in fieldsOf(fields.jest);
  if (!rootDirs || !roots || hasProjects) return true;
  const base = flagValues(call.flags, "rootDir").length > 0 ? "." : posix.dirname(config ?? ".");
  const rootDir = posix.join(folder, base, rootDirs[0] ?? ".");
  return (roots.length > 0 ? roots : ["."]).some((root) =>
    isInside(posix.join(rootDir, root.replace("<rootDir>", "."), ".").replace(/\/$/, ""), test),
  );
}

/** The call with another of the package's Jest configs, one that has the test among its roots. */
export function otherJestConfig(
  project: Project,
  manifest: Manifest,
  call: ToolCall,
  test: string,
): ToolCall | undefined {
  return project.files
    .filter(
      ({ path }) =>
        /(?:^|\/)jest[.-][\w.-]*\.(?:json|[cm]?[jt]s)$/.test(path) && isInside(manifest.folder, path),
    )
    .filter(({ path }) => /config|\.json$/.test(posix.basename(path)))
    .map(({ path }) => posix.relative(manifest.folder, path))
    .map((config) => ({ ...call, config, flags: ["--config", config] }))
    .find((other) => reaches(project, manifest, other, test));
}
