import { describeTool, formatHookReply, parseHookEvent } from "@firstread/agents";

const payload = {
  hook_event_name: "PostToolUse",
  session_id: "example",
  tool_name: "Bash",
  tool_input: { command: "cd src && sed -n '10,20p' tax.ts" },
};
const event = parseHookEvent("codex", payload);
console.log(describeTool(event.call).reads); // src/tax.ts, lines 10 to 20
console.log(formatHookReply("codex", payload, { context: "That file is generated." }));
