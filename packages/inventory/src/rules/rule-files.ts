import type { Origin } from "../classify/origin.js";
import { decodeText } from "../text/decode.js";
import { readRegularFile } from "../text/read-file.js";
import { PatternList } from "./pattern-list.js";

/** Ignore files that hide a file from this tool, even a tracked one. */
export const TOOL_IGNORE_FILES = [".firstreadignore", ".ctxhelmignore", ".cursorignore"];

/** Every file that sets rules for its folder and those below. */
export const RULE_FILES = [".gitignore", ".gitattributes", ...TOOL_IGNORE_FILES];

const MAX_RULE_BYTES = 16 * 1024 * 1024;

/** As in git, a missing or unreadable file holds no rules. */
function readRules(file: string, followLink: boolean): Buffer {
  return readRegularFile(file, { maxBytes: MAX_RULE_BYTES, followLink }) ?? Buffer.alloc(0);
}

function textLines(bytes: Buffer): string[] {
  return (decodeText(bytes) ?? "").split("\n");
}

/** Reads one of git's ignore files as git does: as bytes, less a UTF-8 BOM and CRLF endings. */
export function readGitIgnore(file: string, ignoreCase: boolean, followLink: boolean): PatternList {
  const lines = readRules(file, followLink)
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "")
    .split(/\r?\n|\r$/);
  return new PatternList(
    lines.map((line) => Buffer.from(line, "latin1")),
    { ignoreCase, exactBytes: true },
  );
}

/** Reads a tool's ignore file, in any encoding. */
export function readToolIgnore(file: string, ignoreCase: boolean): PatternList {
  return new PatternList(textLines(readRules(file, true)), { ignoreCase });
}

/** Reads which files a `.gitattributes` marks, or unmarks, as generated or vendored. */
export function readAttribute(file: string, origin: Origin, ignoreCase: boolean): PatternList {
  const setting = new RegExp(`\\s([-!]?)linguist-${origin}(?:=(\\S*))?(?=\\s|$)`);
  const patterns = textLines(readRules(file, false)).flatMap((line) => {
    const [, quoted, bare, rest = ""] = /^\s*(?:"([^"]*)"|(\S+))(.*)$/.exec(line) ?? [];
    const pattern = quoted ?? bare;
    const found = setting.exec(rest);
    if (!pattern || !found || /^[#!]|^\[attr\]|\/$/.test(pattern)) return [];
    if (found[1] || found[2] === "false") return [`!${pattern}`];
    // Projects mark whole languages as vendored only to change a hosting site's language statistics.
    return origin === "vendored" && /^(?:\*\*\/)?\*+(?:\.\w+)?$/.test(pattern) ? [] : [pattern];
  });
  return new PatternList(patterns, { ignoreCase, exactBytes: true });
}
