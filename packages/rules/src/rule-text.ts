/** A code block of a rule. */
export interface CodeBlock {
  language: string;
  code: string;
}

const FENCED = /\n(`{3,})([^\n`]*)\n([\s\S]*?)\n\1(?=\n|$)/g;
const SHELL_LANGUAGES = /^(?:sh|bash|zsh|shell|console|shell-session|fish|powershell|pwsh|ps1|cmd|bat)$/;

/** Whether a fence's language is that of commands to type. */
export function isShell(language: string): boolean {
  return SHELL_LANGUAGES.test(language);
}

/** A block as it is appended to a rule's text. */
export function fenced({ language, code }: CodeBlock): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `\n${fence}${language}\n${code}\n${fence}`;
}

/** Takes a rule's text apart. Prose after a code block only labels examples, so `statement` leaves it out. */
export function splitText(text: string): { statement: string; prose: string; blocks: CodeBlock[] } {
  const blocks: CodeBlock[] = [];
  const prose = text.replace(FENCED, (_, _fence, language: string, code: string) => {
    blocks.push({ language, code });
    return "";
  });
  return { statement: text.split("\n", 1)[0] ?? "", prose: prose.replaceAll("\n", " "), blocks };
}

/** Each code block of a rule, with the last sentence before it. */
export function labelledBlocks(text: string): (CodeBlock & { label: string })[] {
  let end = 0;
  return [...text.matchAll(FENCED)].map(({ index, 0: whole, 2: language = "", 3: code = "" }) => {
    const label =
      text
        .slice(end, index)
        .split(/(?<=[.!:]) (?=\S)/)
        .at(-1) ?? "";
    end = index + whole.length;
    return { label: label.trim(), language, code };
  });
}

/** Whether a label or a comment calls its example good, or bad. Undefined when it does neither. */
export function verdictOn(label: string): boolean | undefined {
  if (
    /❌|🚫|✗|^\W*(?:bad|wrong|incorrect|avoid|don['’]t|do not|never|not\b|instead of|over\W*$|before\W*$|deprecated|anti-?pattern)/iu.test(
      label,
    )
  )
    return false;
  return (
    /✅|✓|^\W*(?:good|correct|right|prefer(?:red)?|better|do|instead|after(?=\W*$)|ok|use)\b/iu.test(label) ||
    undefined
  );
}
