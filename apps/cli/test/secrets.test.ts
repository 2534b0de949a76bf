import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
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

it("lets a planted secret reach no output and no stored file", () => {
  const property = fc.property(secrets, (secret) => {
    const planted = FORMS.map((form) => form(secret));
    const repo = makeRepo({
      "firstread.json": JSON.stringify({ commands: planted.map((command) => ({ command })) }),
      "AGENTS.md": [
        ...planted.map((command) => `- Always check the cart total with \`${command}\`.\n`),
        "- Never commit a cart token that starts with `ghp_`, or a cart password.\n",
      ].join(""),
      ".mcp.json": JSON.stringify({ mcpServers: { gh: { command: "sh", args: planted } } }),
      "compose.yaml": planted.map((command, at) => `cart${at}:\n  command: ${command}\n`).join(""),
      "src/cart.js": `${planted.map((line) => `// ${line}\n`).join("")}export function cartTotal() {}\n`,
      "src/cart.test.js": 'import { cartTotal } from "./cart.js";\ntest("cartTotal", cartTotal);\n',
    });
    writeFiles(repo, { "src/cart.js": `export function cartTotal() {\n  // ${planted[1]}\n}\n` });
    const HOME = makeFolder();
    const task = `cartTotal in src/cart.js fails after ${planted.join(" and ")}`;
    const hook = (hook_event_name, fields) =>
      JSON.stringify({ session_id: "s", cwd: repo, hook_event_name, ...fields });
    const shell = {
      tool_name: "Bash",
      tool_input: { command: planted.join("; ") },
      tool_response: { stdout: task },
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
      [["install", "claude", "--dry-run"], "redis-server"],
      [["install", "claude", "--dry-run", "--format", "json"], "redis-server"],
      [["hook", "claude"], "src/cart.js", hook("UserPromptSubmit", { prompt: task })],
      [["hook", "claude"], "", hook("PostToolUse", shell)],
      [["hook", "claude"], "", hook("Stop")],
    ];
    for (const [args, expected, input = ""] of calls) {
      const env = {
        HOME,
        PATH: args[0] === "install" ? HOME : process.env.PATH,
        FIRSTREAD_HOOK_DEADLINE_MS: "25000",
      };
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
  fc.assert(property, { seed: 15, numRuns: 2, endOnFailure: true });
});
