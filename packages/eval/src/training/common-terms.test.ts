import { expect, it } from "vitest";
import { commonTerms } from "./common-terms.js";

it("discounts the words that most repositories' tasks use, and not one repository's own", () => {
  const tasks = ["cart", "lexer", "socket"].flatMap((own) =>
    Array.from({ length: 10 }, () => ({ repo: `acme/${own}`, task: `Tweak ${own}` })),
  );
  expect(commonTerms(tasks)).toEqual({ tweak: 0.3 });
});
