/** The body of Amp's plugin. */
export const AMP_PLUGIN = `export default function firstread(amp) {
  function send(name, { thread }, fields) {
    const root = amp.system?.workspaceRoot;
    const cwd = root ? amp.helpers.filePathFromURI(root) : process.cwd();
    return hook({ hook_event_name: name, session_id: thread.id, cwd, ...fields });
  }
  const show = (ctx, message) => Promise.resolve(ctx.ui.notify(message)).catch(() => {});
  // By thread, the words with which it was last sent back. They return as the prompt of a turn.
  const reasons = new Map();
  const isSentBack = (event) => reasons.get(event.thread.id) === event.message;

  amp.on("session.start", async (event, ctx) => {
    const { isMissing } = await send("session.start", event, {});
    if (isMissing) await show(ctx, NOTICE);
  });
  amp.on("agent.start", async (event) => {
    if (isSentBack(event)) return {};
    const { context } = await send("agent.start", event, { prompt: event.message });
    return context ? { message: { content: context, display: false } } : {};
  });
  amp.on("tool.result", async (event) => {
    await send("tool.result", event, {
      tool_name: event.tool,
      tool_use_id: event.toolUseID,
      tool_input: event.input,
      is_error: event.status !== "done",
      exit_code: event.output?.exitCode,
    });
  });
  amp.on("agent.end", async (event, ctx) => {
    const flags = { stop_hook_active: isSentBack(event), aborted: event.status !== "done" };
    const { message, sendBack } = await send("agent.end", event, flags);
    if (message) await show(ctx, message);
    if (!sendBack) return;
    reasons.set(event.thread.id, sendBack);
    return { action: "continue", userMessage: sendBack };
  });
}
`;
