import type { FileId, Key } from "@firstread/contracts";
import { append } from "../collections.js";
import type { Layout } from "../linking/layout.js";
import { folderOf, joinPath, nameOf } from "../paths.js";

const VIEW = /\.(?:blade\.php|vue|svelte|jbuilder|builder)$|\/[Pp]ages\/.*\.[jt]sx$|\/res\/layout[\w-]*\//;
const VIEW_EXTENSION = /\.(?:html?|txt|xml|json|tmpl|tpl|gohtml|j2|jinja2?|njk|twig|ejs|hbs|liquid)$/;
/** Folders from which a framework looks a bare file name up. */
const LOOKUP_FOLDER = /(?:^|\/)(?:templates?|views|static|public|resources|assets)$/;

/** A path without its extensions, or the underscore that marks a partial. */
const bare = (path: string): string => path.replace(/(^|\/)_?([^/.]+)[^/]*$/, "$1$2");

/** Makes a function that finds the files that a key names by their path. */
export function createFileFinder(layout: Layout): (from: FileId, key: Key) => readonly FileId[] {
  const { tree, pathOf } = layout;
  const views = () =>
    layout.fixed("views", () => {
      const byName = new Map<string, FileId[]>();
      tree.files.forEach(({ path, language }, file) => {
        if (language === "template" || language === "html" || VIEW.test(path))
          append(byName, bare(nameOf(path)), file);
      });
      return byName;
    });
  const endingWith = (ending: string): FileId[] =>
    layout.filesNamed(nameOf(ending)).filter((file) => `/${pathOf(file)}`.endsWith(`/${ending}`));

  function findFile(from: FileId, name: string): readonly FileId[] {
    const beside = tree.fileId(joinPath(folderOf(pathOf(from)), name));
    if (beside !== undefined) return [beside];
    if (name.startsWith(".")) return [];
    const ending = name.replace(/^[@~]?\//, "");
    const found = endingWith(ending);
    return ending.includes("/") ? found : found.filter((file) => LOOKUP_FOLDER.test(folderOf(pathOf(file))));
  }

  function findView(from: FileId, name: string): readonly FileId[] {
    const exact = VIEW_EXTENSION.test(name) ? findFile(from, name) : [];
    if (exact.length > 0) return exact;
    const ending = bare(
      name
        .replace(/^.*::|^\.?\//, "")
        .replace(VIEW_EXTENSION, "")
        .replaceAll(".", "/"),
    );
    const found = (views().get(nameOf(ending)) ?? []).filter((file) =>
      `/${bare(pathOf(file))}`.endsWith(`/${ending}`),
    );
    const rootOf = (file: FileId): string => bare(pathOf(file)).slice(0, -ending.length - 1);
    // A bare name means the view beside this one, or in the folder named after this controller.
    const own = bare(nameOf(pathOf(from))).replace(/_controller$/, "");
    const near = found.filter(
      (file) => rootOf(file) === folderOf(pathOf(from)) || nameOf(rootOf(file)).replace(/_html$/, "") === own,
    );
    const rooted = found.filter((file) =>
      /(?:^|\/)(?:templates?|views|layouts?|[Pp]ages|partials)$/.test(rootOf(file)),
    );
    return [near, rooted].find((list) => list.length > 0) ?? (ending.includes("/") ? found : []);
  }

  /** `shop.urls`, or `shop.tasks.send` for something in that module. */
  function findModule(name: string): readonly FileId[] {
    const path = name.replaceAll(".", "/");
    const module = endingWith(`${path}.py`);
    return module.length > 0 || !folderOf(path).includes("/") ? module : endingWith(`${folderOf(path)}.py`);
  }

  return (from, { space, name }) => {
    const { language, path = "" } = tree.files[from] ?? {};
    if (space === "file") return findFile(from, name);
    if (space === "view") return findView(from, name);
    if (space === "any" && language === "python" && name.includes(".")) return findModule(name);
    // Laravel keeps each group of settings in a file of its name.
    return space === "setting" && path.endsWith(".php") ? endingWith(`config/${name.split(".")[0]}.php`) : [];
  };
}
