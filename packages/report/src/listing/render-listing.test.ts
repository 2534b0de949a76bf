import fc from "fast-check";
import { Lexer, walkTokens } from "marked";
import { describe, expect, it } from "vitest";
import { printable } from "../escape.js";
import { columns } from "./columns.js";
import { renderListing } from "./render-listing.js";

const pieces = [
  ..."`*_[]()<>#!|~&\\-+=.: a1订",
  ...[
    "\n",
    "\r",
    "\x1b[2J",
    "\x9b",
    "\u202e",
    "\udc80",
    "```",
    "<b>",
    "[x](y)",
    "&amp;",
    "http://a.b",
    "www.a.b",
  ],
];
const awkward = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
const holds = (predicate) => fc.assert(fc.property(awkward, predicate), { seed: 2, numRuns: 2000 });

function pageOf(text) {
  const details = [[{ aside: `${text}x` }]];
  const items = [{ line: [{ literal: `${text}x` }, text, { aside: text }], details }];
  return { summary: [[`${text}x`]], sections: [{ title: "Files", items }] };
}

describe("text", () => {
  it("lets no name add a line or a control character", () => {
    holds((text) => {
      const lines = renderListing(pageOf(text), { width: 1000 }).split("\n");
      expect(lines).toHaveLength(6);
      expect(lines.join("")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
    });
  });

  it("wraps prose, cuts an aside, and keeps a path whole", () => {
    const path = `src/${"deep/".repeat(10)}a.ts`;
    const items = [
      { line: ["one two three four five six seven eight nine ten"] },
      { line: [{ literal: "a.ts" }, { aside: "a reason that goes on, and on and on and on and on" }] },
      { line: [{ literal: path }] },
    ];
    expect(renderListing({ summary: [], sections: [{ title: "T", items, omitted: 2 }] }, { width: 32 })).toBe(
      `T (3 of 5)\n  one two three four five six\n  seven eight nine ten\n  a.ts  a reason that goes on…\n  ${path}\n`,
    );
  });

  it("cuts a list after a whole entry", () => {
    const cut = (aside) => renderListing({ summary: [[{ aside }]], sections: [] }, { width: 24 });
    expect(cut("clean:10-20, to_python:700-750")).toBe("clean:10-20…\n");
    expect(cut("has a, b; imported by src/a.ts")).toBe("has a, b…\n");
  });

  it("counts wide characters as two columns", () => {
    const line = renderListing({ summary: [[{ aside: "订单".repeat(20) }]], sections: [] }, { width: 21 });
    expect(line).toBe(`${"订单".repeat(5)}…\n`);
    expect(columns("订单a")).toBe(5);
  });

  it("lays out the same with colour as without", () => {
    const listing = pageOf("some long words ".repeat(3));
    const painted = renderListing(listing, { width: 70, paint: (_, text) => `«${text}»` });
    expect(painted).toContain("«Files»");
    expect(painted.replace(/[«»]/g, "")).toBe(renderListing(listing, { width: 70 }));
  });
});

describe("Markdown", () => {
  it("lets no name become markup, as a real parser reads it", () => {
    holds((text) => {
      const types: string[] = [];
      const code: string[] = [];
      walkTokens(Lexer.lex(renderListing(pageOf(text), { format: "markdown" })), (token) => {
        if (token.type === "codespan") code.push(token.text);
        else if (!["text", "escape", "space"].includes(token.type)) types.push(token.type);
      });
      expect(types).toEqual(["paragraph", "heading", "list", "list_item", "list", "list_item"]);
      expect(code).toContain(printable(`${text}x`));
    });
  });

  it("leaves snake_case and quoted names easy to read", () => {
    const listing = { summary: [["defines to_python and `a*b` in pkg/__init__.py."]], sections: [] };
    const expected = "defines to_python and `a*b` in `pkg/__init__.py`.\n";
    expect(renderListing(listing, { format: "markdown" })).toBe(expected);
  });
});
