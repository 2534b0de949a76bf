/** The body of Pi's extension. */
export const PI_EXTENSION = `export default function firstread(pi) {
  const send = (name, ctx, fields) =>
    hook({
      hook_event_name: name,
      session_id: ctx.sessionManager.getSessionId(),
      transcript_path: ctx.sessionManager.getSessionFile?.(),
      cwd: ctx.cwd,
      ...fields,
    });
  let [wasSentBack, hasStopped] = [false, false];
  async function stop(ctx, aborted) {
    const { message, sendBack } = await send("agent_settled", ctx, { stop_hook_active: wasSentBack, aborted });
    if (message && ctx.hasUI) ctx.ui.notify(message, "info");
    return sendBack;
  }

  pi.on("session_start", async (event, ctx) => {
    const { isMissing } = await send("session_start", ctx, { source: event.reason });
    if (isMissing && ctx.hasUI) ctx.ui.notify(NOTICE, "info");
  });
  pi.on("session_compact", async (_event, ctx) => {
    await send("session_start", ctx, { source: "compact" });
  });
  pi.on("before_agent_start", async (event, ctx) => {
    const { context } = await send("before_agent_start", ctx, { prompt: event.prompt });
    if (context) return { message: { customType: "firstread", content: context, display: false } };
  });
  pi.on("tool_result", async (event, ctx) => {
    const { context } = await send("tool_result", ctx, {
      tool_name: event.toolName,
      tool_use_id: event.toolCallId,
      tool_input: event.input,
      tool_response: event.content.filter((part) => part.type === "text"),
      is_error: event.isError,
      exit_code: ["bash", "powershell"].includes(event.toolName) && !event.isError ? 0 : undefined,
    });
    if (!context) return;
    const content = [...event.content, { type: "text", text: context }];
    return { content, structuredContent: event.structuredContent };
  });
  pi.on("context", async (event, ctx) => {
    try {
      return { messages: await freshen("pi", ctx.sessionManager.getSessionId(), ctx.cwd, event.messages) };
    } catch (error) {
      // Pi reports what an extension throws, but would still send the request.
      ctx.abort();
      throw error;
    }
  });
  pi.on("agent_before_settle", async (event, ctx) => {
    if (event.continue) return;
    const content = await stop(ctx, event.outcome !== "completed");
    hasStopped = !content;
    if (!content) return;
    wasSentBack = true;
    const entry = { type: "custom_message", customType: "firstread", content, display: true };
    return { entries: [...event.entries, entry], continue: true };
  });
  // A run that is aborted, or one of an older Pi, comes straight here, where it is too late to go on.
  pi.on("agent_settled", async (_event, ctx) => {
    if (!hasStopped) await stop(ctx, true);
    [wasSentBack, hasStopped] = [false, false];
  });
}
`;
