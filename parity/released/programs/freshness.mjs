import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openFreshness } from "@firstread/freshness";

const root = mkdtempSync(join(tmpdir(), "shop-"));
const code = (rate) => `def tax(amount):\n    return amount * ${rate}\n`;
writeFileSync(join(root, "tax.py"), code(0.2));

const read = { name: "bash", arguments: '{"command":"cat tax.py"}' };
const history = [
  { role: "user", content: "What is the tax rate?" },
  { role: "assistant", content: null, tool_calls: [{ id: "1", type: "function", function: read }] },
  { role: "tool", tool_call_id: "1", content: code(0.2) },
];
const session = openFreshness({ root });
await session.prepare(history); // before every request

writeFileSync(join(root, "tax.py"), code(0.25));
history.push({ role: "assistant", content: "20%." }, { role: "user", content: "And now?" });
const { messages } = await session.prepare(history); // send these, and keep `history` as it is
console.log(messages.at(-1).content); // says that tax.py changed, and shows the current tax()
