// Keys that a file has for where it lies, which its facts, being of its text alone, cannot show.
import type { CodeSymbol, FileFacts, Key, KeySpace } from "@firstread/contracts";

/** One convention of paths. */
export interface ImpliedKeys {
  space: KeySpace;
  declares: boolean;
  path: RegExp;
  /** The keys of a file whose path matches, with the pattern's first group. */
  names(group: string, facts: () => FileFacts | undefined): { name: string; line: number }[];
}

const whole = (name: string) => [{ name, line: 1 }];

function symbolsWhere(accepts: (symbol: CodeSymbol) => boolean): ImpliedKeys["names"] {
  return (_, facts) =>
    (facts()?.symbols ?? []).filter(accepts).map(({ name, startLine }) => ({ name, line: startLine }));
}

/** Groups in parentheses, slots and layouts without a path add nothing to a URL. */
function routeOf(segments: string[]): { name: string; line: number }[] {
  const kept = segments.filter(
    (segment) => segment !== "" && !/^(?:\(.*\)$|[@_]|index$|route$)/.test(segment),
  );
  return whole(`/${kept.join("/")}`);
}

const isCallable = ({ kind, exported }: CodeSymbol): boolean =>
  exported && (kind === "function" || kind === "method");

/** A framework that routes or finds things by path is a row here. */
export const IMPLIED_KEYS: readonly ImpliedKeys[] = [
  // Next.js's app router, and SvelteKit.
  {
    space: "route",
    declares: true,
    path: /(?:^|\/)(?:app|routes)\/((?:[^/]+\/)*)(?:(?<!routes\/.*)(?:page|route)\.[jt]sx?|\+(?:page\.svelte|server\.[jt]s))$/,
    names: (folders) => routeOf(folders.split("/")),
  },
  // Next.js's pages, Nuxt and Astro.
  {
    space: "route",
    declares: true,
    path: /^(?:(?:apps|packages)\/)?(?:[\w-]+\/)?(?:src\/)?pages\/((?:[a-z\d[\].-]+\/)*[a-z\d[\].-]+)(?<!\.test|\.spec)\.(?:[jt]sx?|vue|astro)$/,
    names: (path) => routeOf(path.split("/")),
  },
  // Remix and React Router, where a dot is a slash.
  {
    space: "route",
    declares: true,
    path: /(?:^|\/)app\/routes\/(.+)(?<!_layout|\.test|\.server)\.[jt]sx?$/,
    names: (path) => routeOf(path.split(/[./]/).map((segment) => segment.replace(/[+_]$/, ""))),
  },
  { space: "component", declares: true, path: /(?:^|\/)([^/]+)\.(?:vue|svelte|astro)$/, names: whole },
  // Stimulus, and LiveView's hooks.
  { space: "component", declares: true, path: /\/controllers\/([\w-]+)[_-]controller\.[jt]s$/, names: whole },
  { space: "component", declares: true, path: /assets\/js\/hooks\/(\w+)\.[jt]s$/, names: whole },
  {
    space: "helper",
    declares: true,
    path: /(?:^|\/)(?:app\/helpers\/.*\.rb|templatetags\/.*\.py|helpers\.php|\w*(?:components|helpers)(?:\/\w+)?\.ex)$/,
    names: symbolsWhere(isCallable),
  },
  {
    space: "setting",
    declares: true,
    path: /(?:^|[/_])settings(?:\/\w+)?\.py$/,
    names: symbolsWhere(({ name, container }) => !container && /^[A-Z][A-Z\d_]+$/.test(name)),
  },
  // A Rails action renders the view of its own name.
  {
    space: "view",
    declares: false,
    path: /(?:^|\/)app\/(?:controllers|mailers)\/(.+?)(?:_controller)?\.rb$/,
    names: (folder, facts) =>
      symbolsWhere(isCallable)(folder, facts).map(({ name, line }) => ({ name: `${folder}/${name}`, line })),
  },
  // A LiveView or a ViewComponent renders the template beside it.
  {
    space: "file",
    declares: false,
    path: /(?:^|\/)([^/]+(?:\.ex|_component\.rb))$/,
    names: (name) => whole(`./${name.replace(/\.ex$/, ".html.heex").replace(/\.rb$/, ".html.erb")}`),
  },
];

/** The keys that one convention gives a file. */
export function impliedBy(row: ImpliedKeys, path: string, facts: () => FileFacts | undefined): Key[] {
  const match = row.path.exec(path);
  const { space, declares } = row;
  return match ? row.names(match[1] ?? "", facts).map((named) => ({ space, declares, ...named })) : [];
}

/** In Rails, a key that begins with a dot goes on from the view's path, or from the controller and its action. */
function withScope({ name, line }: Key, path: string, { symbols }: FileFacts): string {
  const [, view, controller] =
    /(?:^|\/)app\/(?:(?:views|components)\/([^.]+)|(?:controllers|mailers)\/(.+?)(?:_controller)?\.rb$)/.exec(
      path,
    ) ?? [];
  const action = symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine)?.name;
  const scope = view ?? (controller && `${controller}/${action}`);
  return scope ? scope.replace(/\/_?/g, ".") + name : name.slice(1);
}

/** A file's own keys, and those that its path implies. */
export function keysOf(path: string, facts: FileFacts | undefined): Key[] {
  if (!facts) return [];
  const own = (facts.keys ?? []).map((key) =>
    key.space === "text" && /^\.\w/.test(key.name) ? { ...key, name: withScope(key, path, facts) } : key,
  );
  return [...own, ...IMPLIED_KEYS.flatMap((row) => impliedBy(row, path, () => facts))];
}
