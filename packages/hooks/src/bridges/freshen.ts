/**
 * The part of both bridges that sends each request's messages through `firstread fresh serve`.
 * It needs `COMMAND` and `spawn` in scope.
 */
export const FRESHEN = `const POLICY = COMMAND.includes("--quiet") ? "off" : process.env.FIRSTREAD_FRESH || "append";
const servers = new Map();

/** Starts the server for a folder. It never keeps the client alive, and ends when the client does. */
function startServer(cwd) {
  const at = COMMAND.lastIndexOf("hook");
  const options = COMMAND.slice(at + 2).filter((word) => word !== "--send-back");
  const [program, ...args] = [...COMMAND.slice(0, at), "fresh", "serve", "--policy", POLICY, ...options];
  const shell = process.platform === "win32" && program === "firstread";
  const child = spawn(program, args, { cwd, shell, windowsHide: true });
  const waiting = [];
  let [output, complaint] = ["", ""];
  const stop = (reason) => {
    if (servers.get(cwd) === ask) servers.delete(cwd);
    child.kill();
    for (const answer of waiting.splice(0)) answer({ error: { message: complaint.trim() || reason } });
  };
  child.on("error", (error) => stop(error.message)).on("close", () => stop("firstread fresh serve has stopped."));
  child.stdin.on("error", () => {});
  child.stderr.on("data", (text) => (complaint += text));
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
    if (!text.includes("\\n")) return;
    const lines = output.split("\\n");
    output = lines.pop();
    try {
      for (const reply of lines.map((line) => JSON.parse(line))) waiting.shift()?.(reply);
    } catch {
      stop("firstread fresh serve gave an answer that is not JSON.");
    }
  });
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref?.();
  const ask = (request) =>
    new Promise((resolve) => {
      const timer = setTimeout(() => stop("firstread fresh serve did not answer in time."), 60000);
      waiting.push((reply) => {
        clearTimeout(timer);
        resolve(reply);
      });
      child.stdin.write(JSON.stringify(request) + "\\n");
    });
  servers.set(cwd, ask);
  return ask;
}

/** Resolves to the messages to send. Rejects when the request must not be sent. */
async function freshen(format, session, cwd, messages) {
  if (POLICY === "off" || messages.length === 0) return messages;
  const ask = servers.get(cwd) ?? startServer(cwd);
  const { result, error } = await ask({ op: "prepare", session: format + ":" + session, format, cwd, messages });
  if (result) return result.messages;
  // The default policy must not stop a client just because Firstread cannot run there.
  if (POLICY === "append" && error?.code !== "stale_request") return messages;
  throw new Error("Firstread stopped this request: " + error?.message);
}
`;
