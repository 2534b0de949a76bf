import type { TestCase } from "@firstread/contracts";
import { stem } from "./paths.js";
import type { Project } from "./project.js";

function qualify(project: Project, path: string, name: string): string {
  const namespace = project.facts(path)?.namespace;
  return namespace ? `${namespace}.${name}` : name;
}

/** The qualified names of a JVM or .NET file's outermost test classes; its own name when it shows none. */
export function testClasses(project: Project, path: string): string[] {
  const names = new Set(project.facts(path)?.testCases.flatMap(({ suites }) => suites.slice(0, 1)));
  return (names.size > 0 ? [...names] : [stem(path)]).map((name) => qualify(project, path, name));
}

/** The qualified name of a case's class, with nested classes joined by the platform's separator. */
export function classOf(project: Project, path: string, { suites }: TestCase, separator: "$" | "+"): string {
  return qualify(project, path, suites.join(separator) || stem(path));
}

/** Whether a file's main class is abstract, so that its tests run only under the names of its subclasses. */
export function isAbstract(project: Project, path: string): boolean {
  return project.read(path).includes(`abstract class ${stem(path)} `);
}
