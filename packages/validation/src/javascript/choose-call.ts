import { posix } from "node:path";
import { isInside, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { otherJestConfig, reaches } from "./jest-roots.js";
import type { Manifest } from "./manifest.js";
import { findToolCalls, type ToolCall } from "./scripts.js";
import { TOOLS, type Tool } from "./tools.js";

/** A runner call, and the manifests from the folder where it runs upwards. */
export interface ChosenCall {
  call: ToolCall;
  manifests: readonly Manifest[];
  /** Whether the call, as its script has it, runs the test. */
  selectsTest: boolean;
}

const OTHER_RUNNER = /\b(?:karma|ava|tap|jasmine|cypress|qunit|uvu|web-test-runner|ng test|deno test)\b/;

/**
 * Decides how a test is run. What it imports names the runner; the nearest package that scripts or
 * configures that runner gives the folder and flags; a dependency is the last resort.
 */
export function chooseCall(
  project: Project,
  test: string,
  manifests: readonly Manifest[],
): ChosenCall | undefined {
  const imports = project.facts(test)?.imports.map((entry) => entry.specifier) ?? [];
  const imported = TOOLS.find((tool) => tool.module !== undefined && imports.includes(tool.module));
  const tools = imported ? [imported] : TOOLS.filter((tool) => tool.name !== "playwright");
  for (const [at, manifest] of manifests.entries()) {
    const calls = findToolCalls(manifest).filter(
      ({ tool, folder }) => tools.includes(tool) && isInside(posix.join(manifest.folder, folder), test),
    );
    const scored = calls
      .filter((call) => reaches(project, manifest, call, test))
      .map((call) => ({ call, fit: fit(project, manifest.folder, call, test) }));
    const best = scored.toSorted((a, b) => b.fit - a.fit)[0];
    const hasOtherRunner =
      !imported &&
      [...manifest.scripts].some(([name, script]) => name.startsWith("test") && OTHER_RUNNER.test(script));
    if (hasOtherRunner && (!best || best.fit < 0)) return undefined;
    if (best) return { call: best.call, manifests: manifests.slice(at), selectsTest: best.fit >= 0 };
    const configured =
      tools.find(
        (tool) =>
          tool.name in manifest.fields || tool.configFiles.some((file) => project.has(manifest.folder, file)),
      ) ?? calls[0]?.tool;
    if (!configured) continue;
    const plain = plainCall(configured);
    const call = reaches(project, manifest, plain, test)
      ? plain
      : otherJestConfig(project, manifest, plain, test);
    return call && { call, manifests: manifests.slice(at), selectsTest: false };
  }
  for (const [at, { dependencies }] of manifests.entries()) {
    const tool = tools.find(({ dependency }) => dependency !== undefined && dependencies.has(dependency));
    if (tool) return { call: plainCall(tool), manifests: manifests.slice(at), selectsTest: false };
  }
  return imported && { call: plainCall(imported), manifests, selectsTest: false };
}

/** A script that is named after a test's folder and runs it with a tool whose arguments we don't know. */
export function opaqueScript(test: string, { folder, scripts }: Manifest): string | undefined {
  const named = [...scripts].filter(
    ([name]) => name.startsWith("test") && namesPath(name, posix.dirname(relativeTo(folder, test))),
  );
  return named.find(([, script]) => OTHER_RUNNER.test(script) && !/watch/.test(script))?.[0];
}

function namesPath(script: string, path: string): boolean {
  const pathWords = path.split(/[/._-]/);
  const words = script.split(/[:_-]/).filter((word) => !/^(?:tests?|spec)$/.test(word));
  return words.some((word) => pathWords.includes(word));
}

function plainCall(tool: Tool): ToolCall {
  return {
    tool,
    program: tool.name,
    script: "",
    isDefault: false,
    folder: ".",
    environment: new Map(),
    flags: [],
    selection: [],
    lacks: [],
    takesFiles: false,
  };
}

/** How likely it is that a call is the one meant for a test; negative when it selects other files. */
function fit(project: Project, folder: string, call: ToolCall, test: string): number {
  const path = relativeTo(folder, test);
  let score = call.isDefault ? 2 : 0;
  if (call.selection.length > 0) score += call.selection.some((glob) => mayCover(glob, path)) ? 3 : -6;
  if (call.config !== undefined) {
    const configFolder = posix.dirname(posix.normalize(call.config));
    const included =
      /\b(?:include|testMatch)"?: *\[([^\]]{0,500})/.exec(project.read(folder, call.config))?.[1] ?? "";
    const folders = included.match(/(?<=["'](?:\.\/|<rootDir>\/)?)[\w-]+\/[\w/-]*/g) ?? [];
    const covers =
      (configFolder !== "." && isInside(configFolder, path)) ||
      folders.some((start) => path.startsWith(start));
    score += covers ? 4 : -1;
  }
  if (namesPath(`${call.script}:${call.entry ?? call.script}`, path)) score += 3;
  else if (call.flags.some((flag) => /^--(?:project|selectProjects|dir)\b/.test(flag))) score -= 1;
  return score;
}

/** Compares only the part of a glob before its first wildcard, which is enough to tell scripts apart. */
function mayCover(glob: string, path: string): boolean {
  return path.startsWith(glob.replace(/^\.(?:\/|$)/, "").replace(/[*?{[(].*/s, ""));
}
