import { type Key, type KeySpace, routeSegments } from "@firstread/contracts";
import { folderOf, nameOf, stemOf } from "../paths.js";

/** A key and the path of its file. */
interface Placed {
  key: Key;
  path: string;
}

/** How well a declaration answers a use with the same term; 0 if it does not. */
type Fit = (use: Placed, declaration: Placed) => number;

const sameName: Fit = (use, declaration) => Number(use.key.name === declaration.key.name);

/** A prefix may be added where a router is mounted, or by a client, so routes are compared from their ends. */
const routeFit: Fit = (use, declaration) => {
  const [used, declared] = [
    routeSegments(use.key.name).reverse(),
    routeSegments(declaration.key.name).reverse(),
  ];
  const shared = Math.min(used.length, declared.length);
  const extra = Math.max(used.length, declared.length) - shared;
  const agrees = used
    .slice(0, shared)
    .every((segment, at) => declared[at] === segment || declared[at] === "*");
  const rest = [...used.slice(shared), ...declared.slice(shared)];
  return agrees && extra <= 2 && !rest.includes("*") ? 10 + shared - 3 * extra : 0;
};

/** The code may leave out a key's first parts, or add its file's name. */
const textFit: Fit = ({ key: { name } }, { key, path }) => {
  if (key.name === name) return 3;
  const dotted = name.replace(":", ".");
  if (`${stemOf(path)}.${key.name}` === dotted) return 2;
  return Number(key.name.endsWith(`.${dotted}`));
};

const HELPER_HOSTS: [RegExp, RegExp][] = [
  [/\.rb$/, /\.(?:erb|haml|slim)$/],
  [/\.ex$/, /\.(?:ex|[hl]?eex)$/],
  [/\.php$/, /\.php$/],
  [/\.py$/, /\.(?:html?|jinja2?|j2)$/],
];

const FITS: Partial<Record<KeySpace, Fit>> = {
  route: routeFit,
  text: textFit,
  route_name: ({ key }, declaration) => Number(key.name.replace(/^[\w-]+:/, "") === declaration.key.name),
  table: () => 1,
  model: () => 1,
  component: () => 1,
  // A CSS module's classes belong to the files that import it.
  style: (used, declaration) => (declaration.path.includes(".module.") ? 0 : sameName(used, declaration)),
  helper: (used, declaration) =>
    HELPER_HOSTS.some(([code, template]) => code.test(declaration.path) && template.test(used.path))
      ? sameName(used, declaration)
      : 0,
  fixture(used, declaration) {
    const isAbove = `/${used.path}`.startsWith(`/${folderOf(declaration.path)}/`.replace("//", "/"));
    const isVisible =
      used.path === declaration.path || (nameOf(declaration.path) === "conftest.py" && isAbove);
    return isVisible ? sameName(used, declaration) : 0;
  },
};

/** The spaces in which a use may be declared. */
export function spacesFor({ space }: Key): KeySpace[] {
  return space === "any" ? ["text", "setting", "environment", "route_name"] : [space];
}

/** How well a declaration in one of {@link spacesFor} answers a use; 0 if it does not. */
export const fitOf: Fit = (used, declaration) => (FITS[used.key.space] ?? sameName)(used, declaration);
