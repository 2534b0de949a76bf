import type { LanguageSupport } from "../language.js";
import { c } from "./c.js";
import { settings, translations } from "./catalogs.js";
import { astro, html, svelte, vue } from "./component.js";
import { cpp } from "./cpp.js";
import { csharp } from "./csharp.js";
import { css } from "./css.js";
import { dart } from "./dart.js";
import { elixir } from "./elixir.js";
import { go } from "./go.js";
import { hcl } from "./hcl.js";
import { java } from "./java.js";
import { javascript } from "./javascript.js";
import { kotlin } from "./kotlin.js";
import { lua } from "./lua.js";
import { objectiveC } from "./objective-c.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";
import { scala } from "./scala.js";
import { graphql, prisma, protobuf } from "./schemas.js";
import { shell } from "./shell.js";
import { sql } from "./sql.js";
import { swift } from "./swift.js";
import { tsx, typescript } from "./typescript.js";
import { zig } from "./zig.js";

/** Every language that has a parser. Its grammar is loaded on first use. */
export const LANGUAGES = new Map<string, LanguageSupport>([
  ["typescript", typescript],
  ["tsx", tsx],
  ["javascript", javascript],
  ["python", python],
  ["go", go],
  ["rust", rust],
  ["java", java],
  ["kotlin", kotlin],
  ["c", c],
  ["cpp", cpp],
  ["csharp", csharp],
  ["ruby", ruby],
  ["php", php],
  ["vue", vue],
  ["svelte", svelte],
  ["astro", astro],
  ["dart", dart],
  ["swift", swift],
  ["elixir", elixir],
  ["scala", scala],
  ["lua", lua],
  ["zig", zig],
  ["shell", shell],
  ["hcl", hcl],
  ["html", html],
  ["css", css],
  ["sql", sql],
  ["prisma", prisma],
  ["graphql", graphql],
  ["protobuf", protobuf],
  ["translations", translations],
  ["settings", settings],
  ["objective-c", objectiveC],
  ["terraform", hcl],
  ["template", html],
]);
