import { execFileSync } from "node:child_process";
import { makeFolder } from "@firstread/testing";
import { seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shownLines } from "../shown-lines.js";
import { findShellReads } from "./reads.js";

const plain = (path, range = {}) => ({ path, ...range, format: "plain" });
const lines = (startLine, endLine) => ({ startLine, endLine });

describe("reads in shell commands", () => {
  it.each([
    ["cat a.ts", [plain("a.ts")]],
    ["cat -n a.ts", [{ path: "a.ts", format: "numbered" }]],
    ["/bin/cat 'my file.ts' 2>/dev/null", [plain("my file.ts")]],
    ["cat app/[id]/page.tsx", [plain("app/[id]/page.tsx")]],
    ["cat < a.ts", [plain("a.ts")]],
    ["sed -n '10,20p' a.ts", [plain("a.ts", lines(10, 20))]],
    ["sed -n -e 10,+5p a.ts", [plain("a.ts", lines(10, 15))]],
    ["sed -n '10,$p' a.ts", [plain("a.ts", { startLine: 10 })]],
    [
      "sed -n '1,2p;8,9p' a.ts",
      [
        { path: "a.ts", ...lines(1, 2) },
        { path: "a.ts", ...lines(8, 9) },
      ],
    ],
    ["head a.ts", [plain("a.ts", lines(1, 10))]],
    ["tail -n 5 a.ts", [plain("a.ts", { lastLines: 5 })]],
    ["nl -ba a.ts | sed -n '3,4p'", [{ path: "a.ts", ...lines(3, 4), format: "numbered" }]],
    ["cd src && cat ../a.ts", [plain("a.ts")]],
    ["(cd src; cat a.ts); cat b.ts", [{ path: "src/a.ts" }, { path: "b.ts" }]],
    ["bash -lc 'cd src && head -3 a.ts'", [plain("src/a.ts", lines(1, 3))]],
    [["bash", "-lc", "cat a.ts"], [plain("a.ts")]],
    ["LC_ALL=C timeout 5 cat a.ts # then b.ts", [plain("a.ts")]],
    ["cat a.ts b.ts", [{ path: "a.ts" }, { path: "b.ts" }]],
    ["cd src\r\ncat a.ts\r\n", [plain("src/a.ts")]],
    ["if true; then cat $'a b.ts'; fi", [plain("a b.ts")]],
    ["echo ---\ncat a.ts", [{ path: "a.ts" }]],
  ])("%j", (command, reads) => expect(findShellReads(command)).toEqual(reads));

  it.each([
    "cat a.ts | grep x",
    "cat a.ts > b.ts",
    "cat > a.ts <<'EOF'\ncat b.ts\nEOF",
    "echo 'cat a.ts'",
    "git commit -m \"$(cat <<'EOF'\nDon't (really\ncat a.ts\nEOF\n)\"",
    "cat $FILE *.ts",
    "cd $DIR && cat a.ts",
    "sed -i 's/a/b/' a.ts",
    "sed -n '/start/,/end/p' a.ts",
    "head -c 100 a.ts",
    "tail -f log.txt",
    "npm test | tail -20",
  ])("finds none in %j", (command) => expect(findShellReads(command)).toEqual([]));

  it("agrees with a real shell on which lines a pipeline prints", () => {
    const file = Array.from({ length: 20 }, (_, at) => (at % 7 === 3 ? "" : `line ${at + 1}`));
    const cwd = makeFolder({ f: `${file.join("\n")}\n` });
    const n = fc.integer({ min: 1, max: 25 });
    const stage = fc.oneof(
      fc.constantFrom("cat", "cat -n", "nl -ba"),
      n.chain((count) =>
        fc.constantFrom(`head -${count}`, `tail -n ${count}`, `tail -n +${count}`, `sed ${count}q`),
      ),
      fc.tuple(n, n).chain(([a, b]) => fc.constantFrom(`sed -n '${a},${b}p'`, `awk 'NR>=${a} && NR<${b}'`)),
    );
    let checked = 0;
    const property = fc.property(stage, fc.array(stage, { maxLength: 2 }), (first, rest) => {
      const command = [`${first} f`, ...rest].join(" | ");
      const [read] = findShellReads(command);
      const shown = read && shownLines(read, execFileSync("sh", ["-c", command], { cwd, encoding: "utf8" }));
      if (!shown || shown.lines.length === 0) return;
      checked++;
      const start = shown.startLine ?? file.length - shown.lines.length + 1;
      expect(shown.lines, command).toEqual(file.slice(start - 1, start - 1 + shown.lines.length));
      if (read.endLine && read.format === "plain")
        expect(shown.lines).toEqual(file.slice(read.startLine - 1, read.endLine));
    });
    fc.assert(property, seeded(150));
    expect(checked).toBeGreaterThan(50);
  });
});

it("reads to the end when the last line is too large to count", () => {
  const huge = "9".repeat(21);
  expect(findShellReads(`awk 'NR>=3 && NR<${huge}' a.ts`)).toEqual([
    { path: "a.ts", startLine: 3, format: "plain" },
  ]);
  expect(findShellReads(`awk 'NR==${huge}' a.ts`)).toEqual([]);
});
