import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { assistant, toolUse, user } from "../../../packages/hooks/test/conversation.js";
import { BINARY } from "./support.js";

const FORMS = [
  (secret) => `TOKEN=${"gh"}p_${secret} just test`,
  (secret) => `mysql -u root -p${secret}`,
  (secret) => `curl -u admin:${secret} localhost`,
  (secret) => `redis-server --requirepass ${secret}`,
  (secret) => `psql postgres://app:${secret}@db/shop`,
  (secret) => `just check password=${secret}`,
];
const secrets = fc.stringMatching(/^(?:[a-z]\d[a-z]){12}$/);

/** A secret as it would be found in text, and in base64 at each alignment. */
const tracesOf = (secret) => [
  secret.slice(6, 24),
  ...[0, 1, 2].map((at) => Buffer.from(secret.slice(at, at + 18)).toString("base64")),
];

it.each([
  ["alone", false, 15],
  ["through a resident", true, 16],
])("lets a planted secret reach no output and no stored file, %s", async (_, isServed, seed) => {
  const property = fc.asyncProperty(secrets, async (secret) => {
    const planted = FORMS.map((form) => form(secret));
    const repo = makeRepo({
      "firstread.json": JSON.stringify({ commands: planted.map((command) => ({ command })) }),
      "AGENTS.md": [
        ...planted.map((command) => `- Always check the cart total with \`${command}\`.\n`),
        "- Never commit a cart token that starts with `ghp_`, or a cart password.\n",
      ].join(""),
      ".mcp.json": JSON.stringify({ mcpServers: { gh: { command: "sh", args: planted } } }),
      "firstread.checks.yml": JSON.stringify({
        version: 1,
        checks: planted.flatMap((line, at) => {
          const rule = { file: "AGENTS.md", quote: line };
          const examples = { breach: [line], fine: [line] };
          const sound = { breach: [planted[1]], fine: [planted[0]] };
          return [
            {
              id: `fires-${at}`,
              rule,
              forbid: { text: "mysql", in: "anywhere" },
              message: line,
              examples: sound,
            },
            { id: `example-${at}`, rule, forbid: { text: "mysql", in: "anywhere" }, examples },
            { id: `pattern-${at}`, rule, forbid: { regex: `${line} (` }, examples },
            { id: `command-${at}`, rule, neverRun: line, examples },
            { id: `key-${at}`, [line]: line },
          ];
        }),
      }),
      "locales/en.yml": planted.map((line, at) => `cart${at}: ${line}\n`).join(""),
      "cart.tf": planted.map((line, at) => `variable "cart${at}" { default = "${line}" }\n`).join(""),
      "cart.sh": `cart_total() {\n${planted.join("\n")}\n}\n`,
      "cart.html": planted.map((line) => `<p class="${line}">{{ t("${line}") }}</p>\n`).join(""),
      "compose.yaml": planted.map((command, at) => `cart${at}:\n  command: ${command}\n`).join(""),
      "src/cart.js": `${planted.map((line) => `// ${line}\n`).join("")}export function cartTotal() {}\n`,
      "src/cart.test.js": 'import { cartTotal } from "./cart.js";\ntest("cartTotal", cartTotal);\n',
    });
    writeFiles(repo, { "src/cart.js": `export function cartTotal() {\n  // ${planted[1]}\n}\n` });
    const HOME = makeFolder();
    const task = `cartTotal in src/cart.js fails after ${planted.join(" and ")}`;
    const records = [user(task), assistant(task, toolUse("Bash", { command: planted.join("; ") }))];
    const transcript_path = join(
      makeFolder({ log: records.map((each) => JSON.stringify(each)).join("\n") }),
      "log",
    );
    const hook = (hook_event_name, fields) =>
      JSON.stringify({ session_id: "s", cwd: repo, transcript_path, hook_event_name, ...fields });
    const shell = {
      tool_name: "Bash",
      tool_input: { command: planted.join("; ") },
      tool_response: { stdout: task },
    };
    const search = {
      tool_name: "Grep",
      tool_input: { pattern: planted[0] },
      tool_response: "No matches found",
    };
    const edit = {
      tool_name: "Write",
      tool_input: { file_path: "src/more.js", content: `// ${planted[1]}\n` },
    };

    // Each call comes with a part of its answer, so that silence cannot pass.
    const calls = [
      [["memory", "add", `The cart needs ${planted[2]}`], "Remembered"],
      [["plan", task], "just test"],
      [["pack", task, "--format", "json"], "cartTotal"],
      [["rules", task, "--format", "json"], "shares"],
      [["tests", "src/cart.js", "--format", "markdown"], "just test"],
      [["diff", "--format", "json"], "just test"],
      [["search", "cart mysql redis"], "compose.yaml"],
      [["related", planted[1]], "mysql"],
      [["outline", "cart.sh"], "cart_total"],
      [["references", "cartTotal"], "src/cart.test.js"],
      [["overview"], "src"],
      [["check", "--format", "sarif"], "command-2"],
      [["checks", "verify"], "pattern-1"],
      [["checks", "list", "--format", "json"], "fires-1"],
      [["checks", "draft"], ""],
      [["install", "claude", "--dry-run"], "+++ .mcp.json"],
      [["install", "claude", "--dry-run", "--format", "json"], "+++ .mcp.json"],
      [["hook", "claude"], "src/cart.js", hook("UserPromptSubmit", { prompt: task })],
      [["hook", "claude"], "", hook("PostToolUse", shell)],
      [["hook", "claude", "--plugin"], "", hook("PostToolUse", search)],
      [["hook", "claude"], "", hook("SubagentStart", { agent_id: "a", agent_type: "Explore" })],
      [
        ["hook", "claude"],
        "checked this edit",
        hook("PostToolUse", edit),
        { "src/more.js": `// ${planted[1]}\n` },
      ],
      [["hook", "claude", "--send-back"], "src/more.js", hook("Stop")],
    ];
    const settings = {
      HOME,
      PATH: process.env.PATH,
      FIRSTREAD_HOOK_DEADLINE_MS: "25000",
      FIRSTREAD_DEBUG: "1",
    };
    const resident = isServed && spawn(process.execPath, [BINARY, "serve"], { cwd: repo, env: settings });
    if (resident) {
      onTestFinished(() => void resident.kill("SIGKILL"));
      await once(resident.stderr, "data");
      calls.push([["doctor"], `Process ${resident.pid} `]);
    }
    for (const [args, expected, input = "", written = {}] of calls) {
      writeFiles(repo, written);
      const env = { ...settings, ...(args[0] === "install" && { PATH: HOME }) };
      const { stdout, stderr } = spawnSync(process.execPath, [BINARY, ...args], {
        cwd: repo,
        env,
        input,
        encoding: "utf8",
      });
      expect(stdout + stderr, args[0]).toContain(expected);
      for (const trace of tracesOf(secret)) expect(stdout + stderr, args[0]).not.toContain(trace);
    }

    const stored = readdirSync(HOME, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(stored.some(({ name }) => name.endsWith(".view"))).toBe(true);
    for (const { parentPath, name } of stored) {
      const bytes = readFileSync(join(parentPath, name));
      expect(
        tracesOf(secret).filter((trace) => bytes.includes(trace)),
        name,
      ).toEqual([]);
    }
  });
  await fc.assert(property, { seed, numRuns: 1, endOnFailure: true });
});
