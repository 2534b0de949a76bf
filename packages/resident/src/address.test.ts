import { chmodSync, lchownSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { addressOf, distrustOf } from "./address.js";

const HOST = {
  platform: "linux",
  name: "box",
  user: 501,
  cacheFolder: "/cache",
  temporaryFolder: "/tmp",
  build: "1",
};

it("differs for each working tree, cache, build and machine", () => {
  const others = [{ cacheFolder: "/other" }, { build: "2" }, { name: "laptop" }];
  const files = [
    addressOf("/a", HOST),
    addressOf("/b", HOST),
    ...others.map((other) => addressOf("/a", { ...HOST, ...other })),
  ];
  expect(new Set(files.map(({ file }) => file.slice(-16))).size).toBe(5);
  expect(addressOf("/a", HOST)).toMatchObject({ folder: "/cache/run", isPipe: false });
});

it("keeps a socket's path short, however deep the cache lies", () => {
  const temporaryFolder = "/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T";
  const { folder, file } = addressOf("/a", {
    ...HOST,
    platform: "darwin",
    cacheFolder: `/${"é".repeat(45)}`,
    temporaryFolder,
  });
  expect(folder).toBe(`${temporaryFolder}/firstread-501`);
  expect(Buffer.byteLength(file)).toBeLessThan(104);
});

it("is a pipe on Windows, named in a file of the cache", () => {
  const cacheFolder = `C:\\${"x".repeat(120)}`;
  expect(addressOf("C:\\a", { ...HOST, platform: "win32", cacheFolder })).toMatchObject({
    folder: `${cacheFolder}\\run`,
    isPipe: true,
  });
});

describe.skipIf(process.platform === "win32")("is not used", () => {
  function made() {
    const folder = join(makeFolder(), "run");
    mkdirSync(folder, 0o700);
    writeFileSync(join(folder, "socket"), "");
    const address = { folder, file: join(folder, "socket"), isPipe: false };
    expect(distrustOf(address)).toBeUndefined();
    return address;
  }

  it("in a folder that others may enter, or that is a link", () => {
    const address = made();
    symlinkSync(address.folder, `${address.folder}-link`);
    expect(distrustOf({ ...address, folder: `${address.folder}-link` })).toContain("only its owner");
    chmodSync(address.folder, 0o755);
    expect(distrustOf(address)).toContain("only its owner");
  });

  it.each(["folder", "file"])("when another user owns its %s", (part) => {
    const address = made();
    // Only root can give a file away, and everybody else finds one of root's.
    if (process.getuid() === 0) lchownSync(address[part], 12345, 12345);
    else address[part] = "/";
    expect(distrustOf(address)).toBe(`${address[part]} belongs to another user`);
  });
});
