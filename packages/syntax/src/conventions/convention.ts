import type { KeySpace } from "@firstread/contracts";
import type { TextFacts } from "../text-facts.js";

/** One way in which code names something in a string. */
export interface Convention {
  /** Separated by spaces. `script` and `markup` stand for their languages, and `*` for every language. */
  languages: string;
  /** A text without one of these is not searched. Finding a literal is many times quicker than trying a pattern. */
  signs?: readonly string[];
  /** Global. Matches on comment lines are passed over. */
  pattern: RegExp;
  /** Told of each match: its groups, from 1, and its offset. */
  read(out: TextFacts, groups: (string | undefined)[], index: number): void;
}

/** The conventions, for texts that hold one of the signs, which are separated by spaces. */
export function given(signs: string, ...conventions: Convention[]): Convention[] {
  return conventions.map((convention) => ({ ...convention, signs: signs.split(" ") }));
}

const firstGroup = (groups: (string | undefined)[]): string =>
  groups.find((group, at) => at > 0 && group !== undefined)?.replace(/\\(["'])/g, "$1") ?? "";

/** The pattern's first group that matches uses a key. */
export function uses(space: KeySpace, languages: string, pattern: RegExp): Convention {
  return { languages, pattern, read: (out, groups, index) => out.useKey(space, firstGroup(groups), index) };
}

/** The pattern's first group that matches declares a key. */
export function declares(space: KeySpace, languages: string, pattern: RegExp): Convention {
  return {
    languages,
    pattern,
    read: (out, groups, index) => out.declareKey(space, firstGroup(groups), index),
  };
}

/** The first group names a table that a migration creates or changes, which ties it to the table's model. */
export function migrates(languages: string, pattern: RegExp): Convention {
  return {
    languages,
    pattern,
    read(out, groups, index) {
      const table = firstGroup(groups);
      if (/^\W*(?:\w+(?:::|\.))?create/i.test(groups[0] ?? "")) out.declareKey("table", table, index);
      else out.useKey("table", table, index);
      out.useKey("model", table, index);
    },
  };
}

/** The first group names a model, or its table. */
export function models(languages: string, pattern: RegExp): Convention {
  return {
    languages,
    pattern,
    read(out, groups, index) {
      out.declareKey("model", firstGroup(groups), index);
      out.useKey("table", firstGroup(groups), index);
    },
  };
}

/** Declares a route from the parts of its path. A method that is not one of HTTP's is left out. */
export function declareRoute(out: TextFacts, index: number, method: string, ...parts: string[]): void {
  const verb = /^(?:get|post|put|patch|delete|head|options)$/i.test(method) ? `${method.toUpperCase()} ` : "";
  const path = parts.flatMap((part) => part.split("/")).filter(Boolean);
  out.declareKey("route", `${verb}/${path.join("/")}`, index);
}

/** Visits the lines of a router, each with the values of the less indented lines that enclose it. */
export function visitNested<Scope>(
  text: string,
  visit: (line: string, index: number, outer: Scope[]) => Scope | undefined,
): void {
  const open: { indent: number; scope: Scope }[] = [];
  // A line that ends in a comma or an opening parenthesis goes on in the next.
  for (const { 1: indent = "", 2: line = "", index } of text.matchAll(
    /^([ \t]*)([^\s#/*](?:.*[,(]\n){0,8}.*)/gm,
  )) {
    while ((open.at(-1)?.indent ?? -1) >= indent.length) open.pop();
    const outer = open.map((entry) => entry.scope);
    const scope = visit(line, index, outer);
    if (scope !== undefined) open.push({ indent: indent.length, scope });
  }
}
