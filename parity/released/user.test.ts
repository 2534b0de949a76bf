import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder } from "@firstread/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { OWN_FILES, restoreUser } from "./released-user.js";
import { BENCH, CLI, json, run, TASK } from "./support.js";

// The recording has POSIX paths and command lines.
const onPosix = describe.skipIf(process.platform === "win32");
const USUAL = process.platform === "darwin" ? "Library/Application Support" : ".local/share";

onPosix("the data that the release stored", () => {
  it.each([
    [
      "FIRSTREAD_HOME",
      (home) => ({
        data: join(home, "a/data"),
        env: { FIRSTREAD_HOME: join(home, "a"), XDG_DATA_HOME: home },
      }),
    ],
    [
      "XDG_DATA_HOME",
      (home) => ({ data: join(home, "b/firstread"), env: { XDG_DATA_HOME: join(home, "b") } }),
    ],
    ["the home folder", (home) => ({ data: join(home, USUAL, "firstread") })],
    [
      "the home folder, if XDG's is relative",
      (home) => ({ data: join(home, USUAL, "firstread"), env: { XDG_DATA_HOME: "b" } }),
    ],
  ])("is found below %s", (_, locate) => {
    const { root, env } = restoreUser(locate);
    expect(JSON.stringify(json(CLI, root, "memory export", { env }))).toContain("seeded database");
  });

  it("opens whole, and outlasts queries and clean", () => {
    const { root, env } = restoreUser();
    const firstread = (line) => json(CLI, root, line, { env });
    const plan = firstread("plan TASK");
    expect(plan.memory).toMatchObject([{ text: "computeTax tests need the seeded database" }]);
    expect(plan.diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
    firstread("clean --all");
    expect(firstread("feedback report")).toMatchObject({ signal: true, tasks: 2, outcomes: { passed: 1 } });
    expect(JSON.stringify(firstread("evidence"))).toMatch(/"ignored":1.*src\/tax\.ts/);
    expect(firstread("graph list").overlays).toMatchObject([{ name: "edges", edges: 1, staleFiles: 0 }]);
    expect(run(BENCH, root, "experiment list", { env }).stdout).toContain(root);

    const program = `import { openWorkspace } from "@firstread/hooks"; import { readEvents } from "@firstread/memory";
      console.log(readEvents(openWorkspace(process.argv[1]).dataFolder).events.map(({ type }) => type).join());`;
    const events = spawnSync(process.execPath, ["--input-type=module", "-e", program, root], {
      cwd: join(CLI, "../.."),
      env: { ...process.env, ...env },
      encoding: "utf8",
    });
    expect(events.stdout, events.stderr).toBe("prompt,plan,read,edit,stop\n");
  });

  it.each([false, true])(
    "lets uninstall put back the bytes from before the release's install (upgraded: %s)",
    (upgrade) => {
      const { root, env } = restoreUser();
      if (upgrade) {
        const { manual, diagnostics } = json(
          CLI,
          root,
          "install claude codex cursor opencode gemini antigravity pi",
          { env },
        );
        expect([manual, diagnostics]).toEqual([[], []]);
        const { hooks } = JSON.parse(readFileSync(join(root, ".codex/hooks.json"), "utf8"));
        expect(hooks.Stop).toMatchObject([{ hooks: [{ command: expect.stringContaining("--send-back") }] }]);
      }
      json(CLI, root, "uninstall --yes", { env });
      const left = git(root, "ls-files", "--modified", "--others").split("\n");
      expect(left.sort()).toEqual([".claude/settings.json", ".mcp.json", "src/tax.ts"]);
      for (const [path, text] of Object.entries(OWN_FILES))
        expect(readFileSync(join(root, path), "utf8")).toBe(text);
    },
  );
});

onPosix("the entries that the release installed", () => {
  let user: ReturnType<typeof restoreUser>;
  const start = (command, args, input) =>
    spawnSync(command, args, {
      cwd: user.root,
      env: { ...process.env, ...user.env },
      input,
      encoding: "utf8",
    });
  const commandsIn = (value) =>
    typeof value?.command === "string"
      ? [value.command]
      : Object.values(value)
          .filter((each) => typeof each === "object")
          .flatMap(commandsIn);
  const settings = (path) => JSON.parse(user.files[path].replace("\uFEFF", ""));

  beforeAll(() => {
    user = restoreUser();
    json(CLI, user.root, "index", user);
  });

  it.each([
    [
      ".claude/settings.json",
      "UserPromptSubmit",
      ({ hookSpecificOutput }) => hookSpecificOutput.additionalContext,
    ],
    [
      ".codex/hooks.json",
      "UserPromptSubmit",
      ({ hookSpecificOutput }) => hookSpecificOutput.additionalContext,
    ],
    [
      ".gemini/settings.json",
      "BeforeAgent",
      ({ hookSpecificOutput }) => hookSpecificOutput.additionalContext,
    ],
    [".cursor/hooks.json", "beforeSubmitPrompt", (reply) => reply.additional_context],
    [".agents/hooks.json", "PreInvocation", ({ injectSteps }) => injectSteps[0].ephemeralMessage],
  ])("in %s answer a prompt, and take every other event", (path, promptEvent, contextOf) => {
    const { hooks, firstread } = settings(join(user.root, path));
    const replies = Object.entries(hooks ?? firstread).map(([event, entries]) => {
      const payload = {
        ...{ hook_event_name: event, session_id: path, cwd: user.root, prompt: TASK, tool_name: "Grep" },
        ...{ hookEventName: event, conversationId: path, lastUserInput: TASK },
      };
      const { status, stdout, stderr } = start("sh", ["-c", commandsIn(entries)[0]], JSON.stringify(payload));
      expect({ status, stderr }, event).toEqual({ status: 0, stderr: "" });
      return [event, stdout && JSON.parse(stdout)];
    });
    expect(contextOf(Object.fromEntries(replies)[promptEvent])).toContain("src/tax.ts");
  });

  it("with --quiet and the program's own path say nothing", () => {
    const [command] = commandsIn(settings(join(user.home, ".gemini/settings.json")).hooks.BeforeAgent);
    expect(command).toContain(`${CLI} hook gemini --quiet`);
    const payload = { hook_event_name: "BeforeAgent", session_id: "quiet", cwd: user.root, prompt: TASK };
    const { status, stdout } = start("sh", ["-c", command], JSON.stringify(payload));
    expect([status, stdout.includes("src/")]).toEqual([0, false]);
  });

  it("in .mcp.json start the server", () => {
    const { command, args } = settings(join(user.root, ".mcp.json")).mcpServers.firstread;
    const params = {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    };
    const { stdout } = start(
      command,
      args,
      `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
    );
    expect(JSON.parse(stdout).result.serverInfo.name).toBe("firstread");
  });

  it.each([
    [
      ".opencode/plugins/firstread.js",
      `const hooks = await Object.values(bridge)[0]({ directory: process.cwd(), client: {} });
      const output = { message: { id: "m", sessionID: "o" }, parts: [{ id: "p", type: "text", text: prompt }] };
      await hooks["chat.message"]({ sessionID: "o" }, output);
      console.log(JSON.stringify(output));`,
    ],
    [
      ".pi/extensions/firstread.ts",
      `const handlers = {};
      bridge.default({ on: (name, handler) => (handlers[name] = handler) });
      const context = { cwd: process.cwd(), sessionManager: { getSessionId: () => "p" } };
      console.log(JSON.stringify(await handlers.before_agent_start({ prompt }, context)));`,
    ],
  ])("in %s pass a prompt on", (path, host) => {
    const folder = makeFolder({
      "bridge.mjs": user.files[join(user.root, path)],
      "host.mjs": `import * as bridge from "./bridge.mjs";\nconst prompt = process.argv[2];\n${host}`,
    });
    const { stdout, stderr } = start(process.execPath, [join(folder, "host.mjs"), TASK]);
    expect(stdout, stderr).toContain("src/tax.ts");
  });
});
