import { runHook } from "@firstread/hooks";

const payload = {
  hook_event_name: "UserPromptSubmit",
  session_id: "example",
  cwd: process.cwd(),
  prompt: "Login redirects in a loop after the session expires",
};
// The JSON that Claude Code expects, or an empty string when there is nothing worth saying.
console.log(await runHook("claude", payload, { onError: console.error }));
