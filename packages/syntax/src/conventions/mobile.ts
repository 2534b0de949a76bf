import { type Convention, declareRoute, uses } from "./convention.js";

/** Flutter and Android, whose tools turn each key of a catalogue into a member. */
export const MOBILE: Convention[] = [
  uses(
    "text",
    "dart",
    /(?<![\w$])t\.(\w+(?:\.\w+)+)|\b(?:l10n|localizations|(?:\w*Localizations|S)\.of\(\w+\)|S\.current)[!?]?\.(\w+)|'([\w.]+)'\.tr\b/g,
  ),
  {
    languages: "dart",
    pattern: /\b\w+Route\(\s*(?:name:[^,]+,\s*)?path:\s*'([^'\n]+)'|'(\/[^'\n]*)':\s*\(/g,
    read: (out, [, path, named], index) => declareRoute(out, index, "", path ?? named ?? ""),
  },
  uses("text", "java kotlin", /\bR\.(?:string|plurals|array)\.(\w+)/g),
  uses("view", "java kotlin", /\bR\.layout\.(\w+)/g),
];
