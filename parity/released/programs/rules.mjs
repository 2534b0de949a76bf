import { checkRules, parseRules, selectRules } from "@firstread/rules";

const { rules } = await parseRules(`
- Round invoice totals once, at the end.
- Do not use \`console.log\` in source.
- Use pnpm, not npm.
`);

const selected = await selectRules(rules, { task: "Fix the invoice totals", files: ["src/invoice.ts"] });
console.log(selected[0].tier, selected[0].text);

const outcomes = await checkRules(rules, {
  changes: [{ path: "src/invoice.ts", status: "added", after: "console.log(total);\n" }],
  events: ["pnpm install"],
});
console.log(outcomes.map(({ outcome }) => outcome)); // unmeasurable, ignored, followed
