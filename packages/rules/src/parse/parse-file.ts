import { stripVTControlCharacters } from "node:util";
import { redactSecrets } from "@firstread/inventory";
import { ruleId } from "../rule.js";
import { readOutline } from "./blocks.js";
import { type FrontMatter, readFrontMatter } from "./front-matter.js";
import { readStatements, type Statement } from "./statements.js";

/** What a rule file's text says, wherever the file lies. It is cached, so raise `PARSER_VERSION` when it changes. */
export interface ParsedFile {
  frontMatter: FrontMatter;
  statements: (Statement & { id: string })[];
  /** What may be imports. */
  mentions: string[];
  /** Each completes a sentence that starts with the file's path. */
  faults: { code: string; message: string }[];
}

/** What `firstread install` adds tells an agent to ask for a plan, so it has no place in one. */
const OWN_BLOCK = /^<!-- firstread:begin -->$[\s\S]*?^<!-- firstread:end -->$/gm;

/** Text pasted from a web page or a terminal has spaces that Markdown does not take for spaces, and colour codes. */
function asTyped(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\uFEFF\u200B]/g, "")
    .replaceAll("\0", "")
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Zs}/gu, " ");
}

/** Parses one rule file. Secrets are removed first. */
export function parseFile(text: string): ParsedFile {
  const plain = redactSecrets(asTyped(text), "rules.md");
  const { frontMatter, body, isUnclosed } = readFrontMatter(plain);
  const { blocks, mentions, unclosedFence } = readOutline(
    body.replace(OWN_BLOCK, (block) => block.replace(/.+/g, "")),
  );
  const faults: ParsedFile["faults"] = [];
  if (isUnclosed) {
    faults.push({
      code: "rule_front_matter_unclosed",
      message: "opens front matter and never closes it. Add a line of --- after the last key.",
    });
  }
  if (unclosedFence !== undefined) {
    faults.push({
      code: "rule_fence_unclosed",
      message: `has a code fence at line ${unclosedFence} that is never closed, so the rest counts as code. Close it.`,
    });
  }
  const statements = readStatements(blocks).map((each) => ({ ...each, id: ruleId(each.text) }));
  return { frontMatter, statements, mentions: [...new Set(mentions)], faults };
}
