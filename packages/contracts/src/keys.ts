/**
 * What a string can name. `view` is a template or page, `text` a translation, `style` a class or a custom
 * property, `environment` a variable of the process, and `helper` a function that templates call. `any` is a
 * string that is shaped like a key, with nothing around it to say of what. More may be added.
 */
export const KEY_SPACES = [
  "any",
  "file",
  "view",
  "route",
  "route_name",
  "text",
  "style",
  "setting",
  "environment",
  "table",
  "model",
  "component",
  "helper",
  "fixture",
] as const;

/** One of {@link KEY_SPACES}. */
export type KeySpace = (typeof KEY_SPACES)[number];

/** A name that ties files together by convention, not by an import. */
export interface Key {
  space: KeySpace;
  /** As written. A nested key is joined by dots, and a route may follow its method, as in `GET /orders/:id`. */
  name: string;
  line: number;
  /** Whether the file declares it. Otherwise it uses it. */
  declares: boolean;
}

/**
 * A route's segments, with `*` for each that is a parameter or is worked out at run time.
 * @internal
 */
export function routeSegments(route: string): string[] {
  return route
    .replace(/^[A-Z]+ /, "")
    .replace(/\(\?P?<\w+>[^)]*\)|[#$]?\{[^}]*\}+|<[^>]*>/g, "*")
    .replace(/[?#].*|\(\.:format\)|^\^|\$$/g, "")
    .split("/")
    .filter(Boolean)
    .map((segment) => (/[*:$[(%]|^\d+$/.test(segment) ? "*" : segment.toLowerCase()));
}

/**
 * An English noun in the singular, as far as its ending shows.
 * @internal
 */
export function singular(noun: string): string {
  if (/people$/i.test(noun)) return noun.replace(/eople$/i, "erson");
  if (/[^aeiou]ies$/.test(noun)) return noun.replace(/ies$/, "y");
  return noun.replace(/(?<=ss|sh|ch|x|tatus)es$|(?<!s|tatu)s$/, "");
}

/**
 * What every spelling of one key has in common: its last word that is written out, without case or separators.
 * @internal
 */
export function keyTerm({ space, name }: Pick<Key, "space" | "name">): string {
  const parts = space === "route" ? routeSegments(name) : name.split(/[.:/]/);
  const last = parts.findLast((part) => part !== "" && part !== "*") ?? "";
  const folded = last.toLowerCase().replace(/[\s_-]/g, "");
  return space === "table" || space === "model" ? singular(folded) : folded;
}

/**
 * The term under which a text index lists the passages that declare a key, or those that use it.
 * @internal
 */
export function keyPosting(key: Omit<Key, "line">): string {
  return `${key.declares ? "k" : "u"}:${keyTerm(key)}`;
}
