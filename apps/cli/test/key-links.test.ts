import { makeRepo } from "@firstread/testing";
import { expect, it } from "vitest";
import { firstread, json, refusal } from "./support.js";

const view = (at) =>
  `from django.urls import reverse\nfrom shop.tax import TAX_RATE\n\ndef view${at}():\n    return reverse("cart"), TAX_RATE\n`;
const repo = makeRepo({
  "shop/__init__.py": "",
  "shop/tax.py": "TAX_RATE = 2\n",
  "shop/urls.py": 'from django.urls import path\n\nurlpatterns = [path("cart/", None, name="cart")]\n',
  "shop/wsgi.py": "from shop.urls import urlpatterns\n",
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`shop/view${at}.py`, view(at)])),
});

it("lists a file's importers before those that only name its route, and tells them apart", () => {
  const { importedBy, omitted } = json(repo, ["related", "shop/urls.py", "--limit", "2"]);
  expect(importedBy).toMatchObject([
    { path: "shop/wsgi.py", reasons: [{ signal: "imports" }] },
    { reasons: [{ signal: "key" }] },
  ]);
  expect(omitted.importedBy).toBe(11);
  expect(firstread(repo, ["related", "shop/urls.py"]).stdout).toMatch(/view0\.py .*shares cart with/);
});

it("derives a card only from real imports", () => {
  expect(json(repo, ["memory", "derive"]).cards.map(({ text }) => text)).toEqual([
    "12 source files import shop/tax.py, so keep its interface stable.",
  ]);
});

it("pages a constant's uses as values, without repeating the other lists", () => {
  const page = (offset) =>
    firstread(repo, ["related", "TAX_RATE", "--limit", "3", "--offset", offset]).stdout;
  expect(page("0")).toContain("Called from");
  expect(page("3")).toMatch(/view\d+\.py:5 +value/);
  expect(page("3")).not.toContain("Called from");
  expect(refusal(repo, ["related", "TAX_RATE", "--offset", "99"])).toContain("past the last of 25 uses");
});
