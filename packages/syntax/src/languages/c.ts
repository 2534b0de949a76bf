import type { LanguageSupport } from "../language.js";
import { removeMacroNoise } from "./c-macros.js";
import { cRules } from "./c-rules.js";
import { cpp } from "./cpp.js";
import { OBJECTIVE_C_SIGN, objectiveCSource } from "./objective-c.js";
import { maskCode } from "./preprocessor.js";

const CPP_SIGN =
  /^[ \t]*(namespace\b[\w:\s]*\{|template[ \t]*<|class[ \t]+\w+[\w \t]*[:{;\n]|using[ \t]+\w|(public|private|protected):|#[ \t]*include[ \t]*<[a-z_]+>)|\w::[A-Za-z_~]/m;

/** C. A `.h` file may also be C++ or Objective-C, so its text decides. */
export const c: LanguageSupport = {
  grammar: "c",
  separators: ["->", "."],
  prepare: removeMacroNoise,
  hasRoutineErrors: true,
  rules: cRules,
  dialects: [
    { language: objectiveCSource, matches: (text) => OBJECTIVE_C_SIGN.test(text) },
    { language: cpp, matches: (text) => CPP_SIGN.test(text) && CPP_SIGN.test(maskCode(text)) },
  ],
};
