import { type Convention, declareRoute, declares, given, migrates, models, uses } from "./convention.js";

/** Django, and the parts of Flask and Jinja that are like it. */
export const DJANGO: Convention[] = [
  ...given("url( path( .register(", {
    languages: "python",
    pattern: /(?<![\w.])(?:(?:re_)?path|url|\w*router\.register)\(\s*r?["']([^"'\n]*)["'],\s*([\w.]+)/g,
    read(out, [, path = "", handler = ""], index) {
      declareRoute(out, index, "", path.replace(/^\^|\$$/g, ""));
      const names = handler.split(".");
      const name = names.pop() ?? "";
      if (/^(?!include$|as_view$)[a-z]/.test(name)) out.refer(name, "type", index, names.join("."));
    },
  }),
  ...given(
    "path(",
    declares(
      "route_name",
      "python",
      /(?<![\w.])(?:re_)?path\((?:(?!path\()[^;]){0,300}?\bname=["']([\w.:-]+)["']/g,
    ),
  ),
  ...given(
    "reverse redirect url",
    uses(
      "route_name",
      "python markup",
      /(?:\b(?:reverse(?:_lazy)?|redirect|url_for)\(\s*|\{% url )["']([\w.:-]+)["']/g,
    ),
  ),
  uses("view", "markup", /\{%-?\s*(?:extends|include|import|from)\s+["']([^"'\n]+)["']/g),
  uses("text", "markup", /\{% trans(?:late)? (?:"([^"\n]+)"|'([^'\n]+)')/g),
  ...given("settings.", uses("setting", "python", /\bsettings\.([A-Z][A-Z\d_]+)\b/g)),
  ...given(".Model)", models("python", /^class (\w+)\((?:[\w., ]+, )?(?:models|db)\.Model\)/gm)),
  ...given(
    "CreateModel model_name=",
    migrates("python", /\bCreateModel\(\s*name=["'](\w+)|\bmodel_name=["'](\w+)/g),
  ),
];
