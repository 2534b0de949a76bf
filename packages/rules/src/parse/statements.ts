import { fenced, isShell, verdictOn } from "../rule-text.js";
import { sentencesOf } from "../sentences.js";
import type { Block, Item } from "./blocks.js";
import { isHostSetup } from "./host-setup.js";

/** A rule before it is given a file. */
export interface Statement {
  text: string;
  headings: string[];
  line: number;
  endLine: number;
}

type Paragraph = Extract<Block, { kind: "paragraph" }>;
type Code = Extract<Block, { kind: "code" }>;

const ENDS_IN_COLON = /[:：]$/;
/** Entries below these mean the opposite, or far more, when they are quoted alone. */
const PROHIBITION =
  /^\W*(?:(?:you|agents?) (?:must|should|may) )?(?:never|do not|don['’]?ts?|not?(?= \w+ing|$)|avoid|forbidden|prohibited|banned|disallowed|anti-?patterns?)\b|\b(?:to avoid|not to do|not allowed|(?:are|is) (?:forbidden|banned|prohibited|off[ -]limits))\b|^\W*禁止/i;
const CONDITION = /^(?:when|whenever|if|before|after|for|in|while|unless)\b/i;
const STANDS_ALONE = /^\W*(?:never|do not|don['’]t|avoid|no|always|must)\b/i;
const EXAMPLE_LABEL =
  /^\W*(?:also |or |for )?(?:examples?|e\.g|good|bad|wrong|correct|incorrect|right|avoid|prefer|instead|over|before|after|do|don['’]t|usage|output)\b(?:[^.:：]{0,12}|\s*[-–—(].{0,60})[:：]?$/i;
const COMMAND_HEADING =
  /\b(?:run|test|build|lint|format|check|command|verif|validat|commit|generat|before|after|quality)/i;
const MARKED = /[✅❌]|^\W*(?:good|bad|wrong|correct|incorrect|avoid|prefer|don['’]t|never|always)\b/iu;
const ONLY_IMPORTS = /^(?:(?:see|read|also|import|include)\b:? )*@\S+(?:\s+@\S+)*\s*$/i;

function withoutHostSetup(prose: string): string {
  if (!isHostSetup(prose) && !/[.!?] /.test(prose)) return prose;
  const sentences = sentencesOf(prose);
  return sentences.some(isHostSetup)
    ? sentences.filter((sentence) => !isHostSetup(sentence)).join(" ")
    : prose;
}

function codeText({ language, code }: Code): string {
  const isCommands = isShell(language) || !language;
  const kept = isCommands
    ? code
        .split("\n")
        .filter((line) => !isHostSetup(line))
        .join("\n")
    : code;
  return kept.trim() ? fenced({ language, code: kept }) : "";
}

/** Commands under a heading about checks, and examples that are marked good or bad, are rules without any prose. */
function standsAlone({ language, code }: Code, heading: string): boolean {
  if (isShell(language)) return COMMAND_HEADING.test(heading);
  const comments = [...code.matchAll(/(?:\/\/|#) *(.*)/g)].map(([, comment = ""]) => comment);
  return (
    language !== "" &&
    [heading, ...comments].some((label) => verdictOn(label) !== undefined && MARKED.test(label))
  );
}

/** An item and everything nested in it: its prose on one line, and its code. */
function flatten({ blocks }: Item): { prose: string; code: string } {
  let prose = "";
  let code = "";
  const append = (separator: string, text: string): void => {
    if (text) prose += (prose && `${/[.:;!?：。]$/.test(prose) ? "" : separator} `) + text;
  };
  for (const block of blocks) {
    if (block.kind === "code") code += codeText(block);
    else if (block.kind !== "list") append(".", withoutHostSetup(block.text.replace(/^\[[ xX]\] /, "")));
    else {
      block.items.map(flatten).forEach((child, at) => {
        append(at === 0 ? ":" : ";", child.prose);
        code += child.code;
      });
    }
  }
  return { prose, code };
}

/** Cuts a file's blocks into rules. */
class Collector {
  readonly statements: Statement[] = [];
  #headings: { level: number; text: string }[] = [];
  /** The latest rule of this section, which a labelled example belongs to. */
  #last: Statement | undefined;
  /** Whether code that comes next belongs to that rule. */
  #takesCode = false;
  #leadIn: string | undefined;

  read(block: Block, next: Block | undefined): void {
    const leadIn = this.#leadIn;
    this.#leadIn = undefined;
    if (block.kind === "heading") this.#enter(block.level, block.text);
    else if (block.kind === "paragraph") this.#paragraph(block, next);
    else if (block.kind === "code") this.#code(block);
    else for (const item of block.items) this.#item(item, leadIn);
  }

  #enter(level: number, text: string): void {
    this.#headings = [...this.#headings.filter((heading) => heading.level < level), { level, text }];
    this.#last = undefined;
    this.#takesCode = false;
  }

  #add(text: string, { line, endLine }: Item | Block, leadIn?: string): void {
    const headings = [...this.#headings.map((heading) => heading.text), ...(leadIn ? [leadIn] : [])];
    const isRule = /[^\s\p{P}\p{S}]/u.test(text) && !text.startsWith("\n") && !ONLY_IMPORTS.test(text);
    this.#last = isRule ? { text, headings: headings.filter(Boolean), line, endLine } : undefined;
    if (this.#last) this.statements.push(this.#last);
  }

  #paragraph(block: Paragraph, next: Block | undefined): void {
    const text = withoutHostSetup(block.text);
    const introduces = ENDS_IN_COLON.test(text);
    if (next?.kind === "code" && !this.#last && EXAMPLE_LABEL.test(text) && verdictOn(text) !== undefined) {
      // The heading is all that says what these examples are of.
      this.#add(`${this.#headings.at(-1)?.text ?? "Example"}. ${text}`, block);
      this.#takesCode = true;
    } else if (next?.kind === "code" && this.#last && EXAMPLE_LABEL.test(text)) {
      this.#last.text += `${this.#last.text.includes("\n") ? "\n" : " "}${text}`;
      this.#takesCode = true;
    } else if (next?.kind === "list" && (introduces || (block.isBold && !/[.!]$/.test(text)))) {
      const sentences = sentencesOf(text);
      const leadIn = sentences.pop() ?? "";
      // A lead-in that states something is a rule too; one that only announces the list is not.
      const states =
        /`|\b(?:must|always|should)\b/i.test(leadIn) &&
        !/\b(?:following|these)\b/i.test(leadIn) &&
        leadIn.length > 60;
      this.#add(states ? text : sentences.join(" "), block);
      this.#leadIn = leadIn.replace(ENDS_IN_COLON, "");
    } else {
      this.#add(text, block);
      const showsCode = next?.kind === "code" && !/^(?:|md|markdown|text|txt)$/.test(next.language);
      this.#takesCode = introduces || showsCode || /\bexamples?\b/i.test(text);
    }
  }

  #code(block: Code): void {
    const heading = this.#headings.at(-1)?.text ?? "";
    const code = codeText(block);
    if (this.#last && this.#takesCode) {
      this.#last.text += code;
      this.#last.endLine = block.endLine;
    } else if (code && !this.#last && standsAlone(block, heading)) {
      // The heading is all that introduces this code.
      this.#add(`${heading.replace(ENDS_IN_COLON, "")}:${code}`, block);
      this.#takesCode = true;
    }
  }

  #item(item: Item, leadIn: string | undefined): void {
    const { prose, code } = flatten(item);
    const context = leadIn ?? this.#headings.at(-1)?.text ?? "";
    const forbids =
      PROHIBITION.test(context) &&
      !/\b(?:do|dos|do['’]s|always)\s*(?:and|&|\/)|(?:and|&|\/)\s*(?:dos?|always)\b/i.test(context);
    const isNeeded = forbids ? !STANDS_ALONE.test(prose) : leadIn !== undefined && CONDITION.test(leadIn);
    if (prose && isNeeded) this.#add(`${context.replace(ENDS_IN_COLON, "")}: ${prose}${code}`, item);
    else this.#add(prose + code, item, leadIn);
    this.#takesCode = ENDS_IN_COLON.test(prose) && !code;
  }
}

/** Each list item with all that is nested in it, each table row and each paragraph is one rule. */
export function readStatements(blocks: readonly Block[]): Statement[] {
  const collector = new Collector();
  for (const [at, block] of blocks.entries()) collector.read(block, blocks[at + 1]);
  return collector.statements;
}
