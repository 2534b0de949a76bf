import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { openRepo } from "@firstread/compiler";
import { makeFolder, makeRepo } from "@firstread/testing";
import { mutated, seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { answer } from "./answer.js";
import { questionOf } from "./calling/ask.js";

describe.skipIf(process.platform === "win32")("the socket", () => {
  const root = makeRepo({ "tax.js": "export function computeTax(amount) {\n  return amount * 2;\n}\n" });
  const repo = openRepo(root);
  const path = join(makeFolder(), "socket");
  const count = vi.fn();
  const answerer = { use: (work) => work(repo), status: () => "well", count };
  const server = createServer((socket) =>
    answer(
      socket.on("error", () => {}),
      answerer,
    ),
  );
  beforeAll(() => once(server.listen(path), "listening"));
  afterAll(() => Promise.all([server.close(), repo.close()]));

  const line = (request) => JSON.stringify({ ...questionOf(request), cwd: root, expires: 9e15 });
  const call = (method, operands, options = {}) => line({ kind: "repo", method, operands, options });

  /** The last message that comes before the connection ends. */
  async function outcomeOf(text) {
    const socket = connect(path).on("error", () => {});
    let said = "";
    socket.setEncoding("utf8").on("data", (chunk) => {
      said += chunk;
    });
    socket.write(text);
    await new Promise((closed) => socket.on("close", closed));
    return said ? JSON.parse(said.trimEnd().split("\n").at(-1)) : undefined;
  }

  it("cuts off a question that is too long, without waiting for its end", async () => {
    expect(await outcomeOf(" ".repeat(11 << 20))).toBeUndefined();
  });

  it("declines a question that nests beyond measure", async () => {
    const deep = call("search", ["deep"]).replace('"deep"', `${"[".repeat(200_000)}${"]".repeat(200_000)}`);
    expect(await outcomeOf(`${deep}\n`)).not.toHaveProperty("answer");
  });

  it("answers one question on a connection, and no method that is not listed", async () => {
    count.mockClear();
    expect(await outcomeOf(`${call("search", ["computeTax"])}\n`.repeat(3))).toHaveProperty("answer");
    expect(count).toHaveBeenCalledTimes(1);
    for (const method of ["close", "constructor"])
      expect(await outcomeOf(`${call(method, [])}\n`)).toHaveProperty("declined");
  });

  it("ends every connection, and goes on answering", async () => {
    // A damaged question may name an unknown option.
    vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const payload = JSON.stringify({ hook_event_name: "Stop", session_id: "s" });
    const samples = [
      line({ kind: "status" }),
      line({ kind: "hook", client: "claude", payload, options: { deadlineMs: 3000 } }),
      call("search", ["computeTax"], { limit: 3 }),
      call("plan", ["fix computeTax"], { paths: ["tax.js"] }),
      call("readLines", ["tax.js"], { startLine: 1, endLine: 2 }),
    ];
    const junk = fc.constantFrom(undefined, null, -1, 1e300, "", "\0", "__proto__", [], [null], {}, true);
    const withJunk = fc.tuple(fc.constantFrom(...samples), fc.nat(16), junk).map(([sample, at, value]) => {
      let seen = 0;
      return JSON.stringify(JSON.parse(sample), (_, field) => (seen++ === at ? value : field)) ?? "";
    });
    const broken = mutated(samples, ["{", "}", "[", '"', "\\", ",", "null", "\n", "-", "9"]);
    const property = fc.asyncProperty(fc.oneof(withJunk, broken), async (text) => {
      const outcome = await outcomeOf(`${text}\n`);
      if (outcome) expect(Object.keys(outcome).join()).toMatch(/^(?:answer|refusal|declined)$/);
      expect(await outcomeOf(`${samples[0]}\n`)).toEqual({ answer: "well" });
    });
    await fc.assert(property, seeded(300));
  });
});
