import { toRuleScores } from "@firstread/compiler/internal/research";
import type { SemanticSearch } from "@firstread/contracts";
import {
  checkRules,
  loadChecks,
  loadRules,
  type RuleSet,
  rulesGoverning,
  selectRules,
} from "@firstread/rules";
import type { RuleSystem } from "./measure-rules.js";

const BYTES_PER_TOKEN = 4;

/** Firstread's selection and checks, on the rule files in a folder. */
export function ruleSystem(folder: string, search?: SemanticSearch): RuleSystem {
  const loaded = new Map<string, RuleSet>();
  const load = async (paths: string[]): Promise<RuleSet> => {
    const key = paths.join("\0");
    const found = loaded.get(key) ?? (await loadRules(folder, { paths, userFiles: false }));
    loaded.set(key, found);
    // Files above the folder are not the repository's.
    return { ...found, rules: found.rules.filter(({ path }) => !path.startsWith("../")) };
  };
  return {
    async governing(paths) {
      const found = await load(paths);
      const rules = await rulesGoverning(found.rules, paths);
      const files = found.files.filter((file) => rules.some(({ path }) => path === file.path));
      return {
        rules: rules.map((rule) => ({ ...rule, bytes: Buffer.byteLength(rule.text) })),
        bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
      };
    },
    async select({ task, files }, maxBytes) {
      const { rules } = await load(files);
      const selected = await selectRules(rules, {
        task,
        files,
        budget: maxBytes && maxBytes / BYTES_PER_TOKEN,
        similarity: search && (async (query, texts) => toRuleScores(await search.compare(query, texts))),
      });
      return selected.map(({ path, line, text, tier }) => {
        const endLine = rules.find((rule) => rule.path === path && rule.line === line)?.endLine ?? line;
        return { path, line, endLine, tier, bytes: Buffer.byteLength(text) };
      });
    },
    async check(work) {
      const path = work.rule.replace(/:\d+$/, "");
      const rules = (await load([path])).rules.filter((rule) => rule.path === path);
      const all = await loadChecks(folder);
      const checks = { ...all, checks: all.checks.filter(({ rule }) => rule.path === path) };
      const outcomes = await checkRules(rules, work, { checks });
      return outcomes.map(({ line, outcome }, at) => ({
        path,
        line,
        endLine: rules[at]?.endLine ?? line,
        outcome,
      }));
    },
  };
}
