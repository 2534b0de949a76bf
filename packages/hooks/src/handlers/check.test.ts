import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openRepo } from "@firstread/compiler";
import { commit, git, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { runHook } from "../index.js";

const user = (name) => `import { addTax } from "./tax.js";\nexport const ${name} = addTax(1);\n`;
const FILES = {
  "AGENTS.md": "- Never use `eval`.\n- Update the changelog.\n",
  "CHANGELOG.md": "# Changes\n",
  "src/tax.js": "export function addTax(net) {\n  return net;\n}\n",
  "src/cart.js": user("cart"),
  "src/bill.js": user("bill"),
  "src/tax.test.js": 'import "./tax.js";\ntest("tax", () => {});\n',
};

async function converse(options = { sendBack: true }, files = FILES) {
  const root = makeRepo(files);
  const repo = openRepo(root);
  await repo.index().finally(() => repo.close());
  const hook = async (hook_event_name, fields) => {
    const payload = { hook_event_name, session_id: "s", cwd: root, ...fields };
    const onError = (error) => expect.soft(error).toBeUndefined();
    return JSON.parse(
      (await runHook("claude", payload, { ...options, onError, deadlineMs: 60_000 })) || "{}",
    );
  };
  const tool = async (tool_name, tool_input) =>
    (
      await hook("PostToolUse", { tool_name, tool_input, tool_response: {} })
    ).hookSpecificOutput?.additionalContext?.match(/Firstread checked[\s\S]*/)?.[0];
  await hook("UserPromptSubmit", { prompt: "go on" });
  return {
    root,
    hook,
    run: (command) => tool("Bash", { command }),
    edit(path, from, to) {
      writeFiles(root, { [path]: readFileSync(join(root, path), "utf8").replaceAll(from, to) });
      return tool("Edit", { file_path: join(root, path), old_string: from, new_string: to });
    },
  };
}

it("tells of a rename once, and is silent while it is finished", async () => {
  const { edit, hook } = await converse();
  expect(await edit("src/tax.js", "addTax", "withTax")).toMatch(
    /src\/bill.js:2, src\/cart.js:2: .*now calls `withTax`/,
  );
  expect(await edit("src/cart.js", "addTax", "withTax")).toBeUndefined();
  expect(await edit("src/tax.js", "net", "amount")).toBeUndefined();
  expect(await edit("src/bill.js", "addTax", "withTax")).toBeUndefined();
  await edit("CHANGELOG.md", "Changes", "Changes\nRenamed.");
  expect((await hook("Stop")).decision).toBeUndefined();
});

it("tells of a breach at its edit, and of what is merely missing only at the stop", async () => {
  const { edit, hook } = await converse();
  const told = await edit("src/tax.js", "return net", "return eval(net)");
  expect(told).toMatch(/src\/tax.js:2: Breaks the rule "Never use `eval`."/);
  expect(told).not.toContain("changelog");
  const { decision, reason } = await hook("Stop");
  expect(decision).toBe("block");
  expect(reason).toMatch(/eval[\s\S]*changelog[\s\S]*less sure:\n- src\/tax.test.js:1: .*no test has run/);
});

it("sends the agent back once in a task, even if the client does not say that it did", async () => {
  const { edit, hook, run } = await converse();
  await edit("src/tax.js", "addTax", "withTax");
  await run("npm test");
  expect((await hook("Stop")).reason).not.toContain("no test has run");
  expect(await hook("Stop")).toEqual({ systemMessage: expect.stringContaining("src/bill.js:2") });
  await hook("UserPromptSubmit", { prompt: "thanks" });
  expect(await hook("Stop")).toEqual({});
});

it.each([
  ["an entry from an earlier install", {}],
  ["--quiet", { sendBack: true, quiet: true }],
  ["the setting", { sendBack: true }, "off"],
])("only reports with %s", async (_, options, setting) => {
  vi.stubEnv("FIRSTREAD_SEND_BACK", setting);
  onTestFinished(vi.unstubAllEnvs);
  const { edit, hook } = await converse(options);
  expect((await edit("src/tax.js", "addTax", "withTax")) === undefined).toBe(options.quiet === true);
  expect(await hook("Stop")).toEqual({ systemMessage: expect.stringContaining("src/bill.js:2") });
});

it("tells the user of a missing migration, and nobody of a mere likeness", async () => {
  const { edit, hook } = await converse(undefined, {
    "shop/models.py": "class Order(models.Model):\n    title = models.TextField()\n",
    "shop/migrations/0001_initial.py": "operations = []\n",
    "shop/a.py": 'PATH = "assets/{name}"\n',
    "shop/b.py": 'OTHER = "assets/{name}"\n',
  });
  await edit("shop/a.py", "{name}", "{id}");
  expect(await hook("Stop")).toEqual({});
  await edit("shop/models.py", "    title", "    paid_at = models.DateField()\n    title");
  expect(await hook("Stop")).toEqual({
    systemMessage: expect.stringMatching(/incomplete.\n- shop\/models.py:2: .*`paid_at` .* migration[^\n]*$/),
  });
});

it("tells the user of a use that is only likely broken, and does not send the agent back", async () => {
  const { edit, hook } = await converse(undefined, {
    "app/models/hat.rb": "class Hat\n  def brim_width\n    3\n  end\nend\n",
    "app/views/hats/show.html.erb": "<%= @hat.brim_width %>\n",
  });
  await edit("app/models/hat.rb", "brim_width", "rim_width");
  expect(await hook("Stop")).toEqual({
    systemMessage: expect.stringMatching(/incomplete.\n- app\/views\/hats\/show.html.erb:1: .*`brim_width`/),
  });
});

it("does not blame the agent for what a merge brought in", async () => {
  const { root, hook, run } = await converse();
  git(root, "checkout", "--quiet", "-b", "theirs");
  commit(root, "Theirs", { "src/tax.js": "eval(a);\n" });
  git(root, "checkout", "--quiet", "main");
  git(root, "merge", "--quiet", "theirs");
  await run("git merge theirs");
  expect(await hook("Stop")).toEqual({});
});

it.each([
  ["archive", "shop/tests/test_archive.py"],
  ["refund", "shop/tests/test_refund.py"],
  ["export", undefined],
])("names the test that requests the changed route %s, and no other", async (route, expected) => {
  const routes = ["archive", "refund", "export"];
  const test = (name) => `def test_it(client):\n    client.post("/orders/${name}/")\n`;
  const { edit, hook } = await converse(undefined, {
    "shop/urls.py": `from django.urls import path\n\nurlpatterns = [\n${routes.map((name) => `    path("orders/${name}/", views.${name}, name="order-${name}"),\n`).join("")}]\n`,
    "shop/templates/order.html": routes.map((name) => `{% url 'order-${name}' %}\n`).join(""),
    "shop/tests/test_archive.py": test("archive"),
    "shop/tests/test_refund.py": test("refund"),
  });
  await edit("shop/urls.py", route, "close");
  const { reason } = await hook("Stop");
  expect(reason.match(/- (\S+):1: These tests cover/)?.[1]).toBe(expected);
});

it("names the test that uses a renamed function, and does not call the new name unused", async () => {
  const { edit, hook } = await converse(undefined, {
    "shop/models.py": "def parse_tags(text):\n    return text\n\ndef make_order():\n    return 1\n",
    "shop/tests/test_models.py": "from shop.models import make_order\n\ndef test_it():\n    make_order()\n",
    "shop/tests/test_text.py": "from shop.models import parse_tags\n\ndef test_it():\n    parse_tags('')\n",
  });
  await edit("shop/models.py", "parse_tags", "split_tags");
  const { reason } = await hook("Stop");
  expect(reason).toContain("- shop/tests/test_text.py:1: These tests cover shop/models.py");
  expect(reason).not.toContain("new function");
});
