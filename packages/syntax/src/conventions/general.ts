// What holds in many frameworks, or in none in particular.
import { type Convention, declareRoute, declares, given, migrates, models, uses } from "./convention.js";

const CLASS_NAME = /^[A-Za-z_][\w-]*$/;

/** Translations, environment variables, classes, tables and routers of the usual shape. */
export const GENERAL: Convention[] = [
  uses(
    "text",
    "*",
    /\b(?:tc?|_{1,2}|tr|trans(?:late|_choice)?|[a-z]{0,2}gettext(?:_lazy)?|NSLocalizedString|lang)\(\s*@?(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)')/g,
  ),
  uses(
    "text",
    "script markup",
    /\bi18nKey=["']([^"'\n]+)|["']([\w.]+)["']\s*\|\s*(?:translate|transloco|t)\b/g,
  ),
  ...given(
    "env Env ENV",
    uses(
      "environment",
      "*",
      /\b(?:env\.|(?:[gG]et_?[eE]nv|fetch_env!?|LookupEnv|environ(?:\.get)?|ENV(?:\.fetch)?|env|env::var|[eE]nvironment(?:Variable)?)[([]\s*["'])([A-Z][A-Z\d_]+)\b/g,
    ),
  ),
  {
    languages: "script markup ruby elixir php",
    pattern: /\b(?:class(?:Name)?(?:=\{?|: )|classList\.\w+\()\[?\s*["'`]([^"'`\n]+)/g,
    read(out, [, list = ""], index) {
      for (const name of list.split(/\s+/)) if (CLASS_NAME.test(name)) out.useKey("style", name, index);
    },
  },
  uses("style", "script", /\bquerySelector(?:All)?\(\s*["'`]\w*\.([\w-]+)|\bvar\((--[\w-]+)/g),
  declares(
    "component",
    "script",
    /\b(?:customElements\.define\(|\.component\(|selector:)\s*["']([a-z]\w*-[\w-]+)["']/g,
  ),
  ...given(
    "FROM JOIN INTO UPDATE",
    uses(
      "table",
      "script python go ruby php java kotlin rust csharp",
      /\b(?:FROM|JOIN|INTO|UPDATE) [`"]?([a-z]\w+)/g,
    ),
  ),
  ...given("Table(", migrates("script", /\b(?:create|alter)Table\(\s*["'](\w+)/g)),
  ...given("Table(", models("script", /\b(?:pg|mysql|sqlite)Table\(\s*["'](\w+)/g)),
  ...given("__tablename__", models("python", /\b__tablename__ = ["'](\w+)/g)),
  ...given(
    "create_table _column(",
    migrates("python", /\b(?:create_table|add_column|drop_column|alter_column)\(\s*["'](\w+)/g),
  ),
  uses(
    "model",
    "script",
    /\b(?:prisma|client|db|tx)\.(\w+)\.(?:find|create|update|upsert|delete|count|aggregate)/g,
  ),
  // Express, Fastify, Hono, Koa, Flask, FastAPI, Gin, Echo, Chi, net/http, Axum and ASP.NET.
  {
    languages: "script python go rust csharp",
    pattern:
      /\.(?:Map)?(get|post|put|patch|delete|all|route|handle(?:func)?)\(\s*["'`]([A-Z]+ )?(\/[^"'`\s]*)["'`]\s*([,)])\s*([\w$.]*)/gi,
    read(out, [, method = "", verb, path = "", next, handler = ""], index) {
      const receiver = /@?[\w$]*$/.exec(out.text.slice(Math.max(0, index - 40), index))?.[0] ?? "";
      const isRouter = /^(?:\w*(?:app|router?|routes|server|mux|group|fastify)|[regv]\d?)$/i.test(receiver);
      if (!receiver.startsWith("@") && !(isRouter && (next === "," || method === "route"))) return;
      declareRoute(out, index, verb?.trim() ?? method, path);
      const names = next === "," ? handler.split(".") : [];
      const name = names.pop();
      if (name && /^(?!(?:async|func|function|methods)$)[a-z]/.test(name) && !receiver.startsWith("@"))
        out.refer(name, "type", index, names.join("."));
    },
  },
  uses("view", "script", /\b(?:res|reply|response|ctx)\.(?:render|view)\(\s*["']([\w./-]+)["']/g),
  uses(
    "view",
    "markup",
    /\{\{-?\s*(?:template|partial)\s+"([^"\n]+)"|\{\{>\s*([\w./-]+)|\binclude\(\s*["']([\w./-]+)/g,
  ),
  uses("view", "go", /\.ExecuteTemplate\([^,\n]+,\s*"([^"\n]+)"/g),
];
