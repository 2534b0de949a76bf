import fc from "fast-check";
import { stemmer } from "stemmer";
import { describe, expect, it } from "vitest";
import { tokenize, tokenizePath } from "./tokenize.js";

describe("tokenize", () => {
  it("splits an identifier and keeps it whole", () => {
    expect(tokenize("URLField")).toEqual(["url", "field", "urlfield"]);
    expect(tokenize("parseURLs")).toEqual(["pars", "url", "parseurl"]);
    expect(tokenize("HTTP404Error")).toEqual(["http", "404", "error", "http404error"]);
  });

  it("stems every ending as the stemmer does", () => {
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const endings = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
    const words = ["gener", "generat", "generab", "generalo", "generous", "generale"].flatMap((start) =>
      endings.map((ending) => start + ending),
    );
    expect(words.filter((word) => tokenize(word)[0] !== stemmer(word))).toEqual([]);
  });

  it("gives the spellings of one name the same terms", () => {
    for (const spelling of ["orderTotal", "OrderTotal", "ORDER_TOTAL", "__order_totals__"]) {
      expect(tokenize(spelling)).toEqual(tokenize("order_total"));
    }
  });

  it("keeps status codes but not counts", () => {
    expect(tokenize("404 7 12 1234567")).toEqual(["404"]);
  });

  it("pairs the characters of unspaced scripts, also beside Latin", () => {
    expect(tokenize("修复订单bug")).toEqual(["修复", "复订", "订单", "bug"]);
  });

  it("ignores accents, composition and full-width forms", () => {
    expect(tokenize("Cafe\u0301 ＡＰＩ")).toEqual(tokenize("café api"));
    expect(tokenize("café")).toEqual(tokenize("cafe"));
  });

  it("folds Russian case endings", () => {
    expect(tokenize("заказов заказами")).toEqual(tokenize("заказ заказ"));
  });

  it("never yields a term that could be taken for a field or a phrase", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) =>
        tokenize(text).every((term) => /^[^ :\n]+$/.test(term)),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

it("tokenizePath joins a hyphenated name and drops the extension", () => {
  expect(tokenizePath("lib/no-shadow.js")).toEqual(["lib", "no", "shadow", "noshadow"]);
});
