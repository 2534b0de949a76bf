import type { LanguageSupport } from "../language.js";
import { c } from "./c.js";
import { component } from "./component.js";
import { cpp } from "./cpp.js";
import { csharp } from "./csharp.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { javascript } from "./javascript.js";
import { kotlin } from "./kotlin.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";
import { tsx, typescript } from "./typescript.js";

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
  ["vue", component],
  ["svelte", component],
]);
