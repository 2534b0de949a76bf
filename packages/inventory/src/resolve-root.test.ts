import { symlinkSync } from "node:fs";
import { join, parse } from "node:path";
import { makeFolder, makeRepo } from "@firstread/testing";
import { afterEach, expect, test, vi } from "vitest";
import { resolveRoot } from "./index.js";

afterEach(() => vi.unstubAllEnvs());

test("defaults to the enclosing git root, else the folder", () => {
  const repo = makeRepo({ "a/b/c.txt": "" });
  const plain = makeFolder({ "a/c.txt": "" });
  expect(resolveRoot(undefined, join(repo, "a/b"))).toBe(repo);
  expect(resolveRoot(undefined, join(plain, "a"))).toBe(join(plain, "a"));
});

test("takes a named folder as it is, with links resolved", () => {
  const repo = makeRepo({ "a/b/c.txt": "" });
  symlinkSync("a/b", join(repo, "link"));
  expect(resolveRoot("link", repo)).toBe(join(repo, "a/b"));
});

test.each([
  ["absent", "folder_missing"],
  ["", "folder_missing"],
  ["c.txt/below", "folder_missing"],
  ["c.txt", "not_a_folder"],
])("refuses %j", (dir, code) => {
  expect(() => resolveRoot(dir, makeFolder({ "c.txt": "" }))).toThrow(
    expect.objectContaining({ name: "InputError", code }),
  );
});

test.each(["https://example.com/a/b", "git@example.com:a/b.git"])("says that %s has to be cloned", (url) => {
  expect(() => resolveRoot(url)).toThrow("Clone the repository");
});

test("never defaults to the home folder or the top of the disk", () => {
  const home = makeRepo({ "project/a.c": "" });
  vi.stubEnv("HOME", home);
  for (const start of [home, parse(home).root]) {
    expect(() => resolveRoot(undefined, start)).toThrow(expect.objectContaining({ code: "root_too_broad" }));
  }
  expect(resolveRoot(undefined, join(home, "project"))).toBe(join(home, "project"));
  expect(resolveRoot(home)).toBe(home);
});
