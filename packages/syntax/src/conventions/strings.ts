import type { KeySpace } from "@firstread/contracts";
import type { Convention } from "./convention.js";

const FILE =
  /^[\w@~./-]*\w\.(?:html?|erb|haml|slim|h?eex|ejs|hbs|pug|njk|jinja2?|j2|twig|liquid|tmpl|tpl|gohtml|s?css|less|sql|graphql|gql|proto|prisma|sh|[cm]?js|tsx?|vue|json|ya?ml|toml|xml|txt)$/;
const ROUTE = /^(?:\$\{[\w.]+\})?\/[A-Za-z][\w/.:${}#@?=&<>[\]-]*$/;
const KEY = /^(?:[A-Za-z_][\w-]+(?:\.[A-Za-z_][\w-]+)+|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+)$/;

function spaceOf(text: string): KeySpace | undefined {
  if (FILE.test(text)) return "file";
  if (ROUTE.test(text)) return "route";
  return KEY.test(text) ? "any" : undefined;
}

/** Any string that is shaped like a path, a URL or a key. This is what serves a framework that has no table. */
export const STRINGS: Convention = {
  languages: "*",
  pattern: /["'`]([\w@~./$][^\s"'`]{3,160})(?=["'`])/g,
  read(out, [, text = ""], index) {
    const space = spaceOf(text);
    if (!space || out.hasKey(text, index)) return;
    const before = out.text.slice(Math.max(0, index - 9), index);
    if (!/\b(?:from |import[ (]|require\()$/.test(before))
      out.useKey(space, text.replace(/^\$\{[\w.]+\}/, ""), index);
  },
};
