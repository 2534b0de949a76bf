import { dirname, join, resolve } from "node:path";
import type { SelectedRule } from "@firstread/contracts";
import { decodeText } from "@firstread/inventory";
import { readRegularFile } from "@firstread/inventory/internal";

/** Which rule files a client gives its model. */
interface Loading {
  /** Of each list, the first name that exists in a folder. */
  names: string[][];
  /** Folders of the root, all of whose rules it loads, at once or when they apply. */
  folders?: RegExp;
  /** Whether `@path` brings in another file. */
  imports?: boolean;
  /** Its own folder in the user's home. */
  home?: RegExp;
}

const AGENTS = ["AGENTS.override.md", "AGENTS.md"];

const LOADING: Record<string, Loading> = {
  claude: {
    names: [
      ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"],
      ["CLAUDE.local.md"],
      [".claude/CLAUDE.md"],
    ],
    folders: /(?:^|\/)\.claude\/rules\//,
    imports: true,
    home: /\.claude\//,
  },
  codex: { names: [AGENTS], home: /\.codex\// },
  gemini: { names: [["GEMINI.md"]], imports: true, home: /\.gemini\// },
  antigravity: {
    names: [["GEMINI.md"], ["AGENTS.md"]],
    folders: /^\.agents?\/rules\//,
    imports: true,
    home: /\.gemini\//,
  },
  cursor: { names: [["AGENTS.md"], [".cursorrules"]], folders: /(?:^|\/)\.cursor\/rules\// },
  opencode: { names: [["AGENTS.md", "CLAUDE.md"]], home: /opencode\// },
  pi: { names: [[...AGENTS, "CLAUDE.md"]], home: /\.pi\// },
  copilot: {
    names: [["AGENTS.md"], [".github/copilot-instructions.md"]],
    folders: /^\.github\/instructions\//,
  },
  windsurf: { names: [["AGENTS.md"], [".windsurfrules"]], folders: /^\.(?:windsurf|devin)\/rules\// },
  cline: { names: [["AGENTS.md"]], folders: /^\.clinerules/ },
  kiro: { names: [["AGENTS.md"]], folders: /^\.kiro\/steering\//, home: /\.kiro\// },
};
const SAME_AS: Record<string, string> = { vscode: "copilot" };
const OTHERS: Loading = { names: [["AGENTS.md"]] };

/** A rule that only points at a block of code tells nothing by itself. */
const CODE_POINTER = / \(code at lines \d+-\d+\)$/;
const MAX_IMPORT_HOPS = 4;
const COMPARED_LENGTH = 60;

/** Letters and digits alone, so that a rule is found in its file whatever its markup and wrapping. */
const bare = (text: string): string => text.replace(/\]\([^)\n]*\)/g, "").replace(/[^\p{L}\p{N}]+/gu, "");

function readText(file: string): string | undefined {
  const bytes = readRegularFile(file, { maxBytes: 1 << 20, followLink: true });
  return bytes && decodeText(bytes);
}

/** The text of all that a client loads in a folder. It is only compared with, so it may come from anywhere. */
function loadedIn(folder: string, { names, imports }: Loading): string {
  const texts = new Map<string, string>();
  const load = (file: string, hops: number): boolean => {
    const text = texts.get(file) ?? readText(file);
    if (text === undefined || texts.has(file)) return text !== undefined;
    texts.set(file, text);
    for (const [, path = ""] of imports && hops < MAX_IMPORT_HOPS
      ? text.matchAll(/(?:^|\s)@([\w./-]+\w)/g)
      : [])
      load(resolve(dirname(file), path), hops + 1);
    return true;
  };
  for (const choices of names) choices.some((name) => load(join(folder, name), 0));
  return bare([...texts.values()].join(""));
}

/** The commands that a rule asks for. Each client's file words the same demand in its own way, but spells these alike. */
function commandsIn(rule: string): string[] {
  if (/\b(?:never|not|no|don['’]t|avoid|instead)\b/i.test(rule)) return [];
  return (rule.match(/`[^`\n]+`/g) ?? []).filter((span) => span.includes(" ")).map(bare);
}

/** The rules that a client does not give its model by itself. A rule that it has from a copy in another file counts as given. */
export function unloadedRules(rules: readonly SelectedRule[], client: string, root: string): SelectedRule[] {
  const loading = LOADING[SAME_AS[client] ?? client] ?? OTHERS;
  const texts = new Map<string, string>();
  const textIn = (folder: string): string => {
    if (!texts.has(folder)) texts.set(folder, loadedIn(folder, loading));
    return texts.get(folder) ?? "";
  };
  return rules.filter(({ path, text }) => {
    if (CODE_POINTER.test(text)) return false;
    if (/^(?:~|\/|\w:)/.test(path)) return !loading.home?.test(path);
    if (loading.folders?.test(path)) return false;
    // A rule may open with the heading or the lead-in that it stands under.
    const words = bare(text);
    const parts = [words.slice(0, COMPARED_LENGTH), words.slice(-COMPARED_LENGTH / 3)];
    const commands = commandsIn(text);
    return ![root, dirname(join(root, path))].some((folder) => {
      const isLoaded = (part: string): boolean => textIn(folder).includes(part);
      return parts.some(isLoaded) || (commands.length > 0 && commands.every(isLoaded));
    });
  });
}
