import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "@firstread/contracts";
import { git, makeFolder } from "@firstread/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText, isBinary } from "./decode.js";
import { fromFsName, toFsPath } from "./fs-path.js";
import { readSourceText } from "./read-source.js";

const SOURCE = "// Größe 订单 😀\nclass Order {\n  int total;\n}\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const utf32 = (text) => Buffer.from(Uint32Array.from([...text], (char) => char.codePointAt(0)).buffer);

/** Encodes by inverting the platform's decoder. */
function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const table = new Map();
  const learn = (...bytes) => {
    const char = decoder.decode(Buffer.from(bytes), { stream: true }) + decoder.decode();
    if (!table.has(char)) table.set(char, bytes);
  };
  for (let lead = 0; lead < 256; lead++) {
    learn(lead);
    if (lead > 0x80 && !/^(?:windows|koi)/.test(encoding))
      for (let next = 0x40; next < 255; next++) learn(lead, next);
  }
  return Buffer.from([...text].flatMap((char) => table.get(char)));
}

describe("decodeText", () => {
  it.each([
    ["UTF-8", (text) => Buffer.from(text)],
    ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE with a mark", (text) => utf16(`\ufeff${text}`)],
    ["UTF-16BE with a mark", (text) => utf16(`\ufeff${text}`).swap16()],
    ["UTF-16LE", utf16],
    ["UTF-16BE", (text) => utf16(text).swap16()],
    ["UTF-32LE with a mark", (text) => utf32(`\ufeff${text}`)],
    ["UTF-32BE with a mark", (text) => utf32(`\ufeff${text}`).swap32()],
  ])("reads %s with any line ends", (_, save) => {
    for (const end of ["\n", "\r\n", "\r"])
      expect(decodeText(save(SOURCE.replaceAll("\n", end)))).toBe(SOURCE);
    expect(decodeText(save(""))).toBe("");
  });

  it.each([
    ["windows-1252", "café"],
    ["windows-1252", "Größe für “Maße” – 5 €"],
    ["windows-1252", "it’s © 2020"],
    ["windows-1252", "configuração não válida"],
    ["windows-1250", "Zażółć gęślą jaźń"],
    ["windows-1251", "Расчёт суммы заказа"],
    ["koi8-r", "Проверка пароля"],
    ["windows-1253", "Υπολογισμός συνόλου"],
    ["windows-1254", "Siparişin toplamını doğru hesaplar"],
    ["windows-1255", "חישוב סכום ההזמנה"],
    ["windows-1256", "حساب مجموع الطلب"],
    ["windows-874", "คำนวณยอดรวมของคำสั่งซื้อ"],
    ["shift_jis", "注文の合計を計算する"],
    ["euc-jp", "注文の合計を計算する"],
    ["gbk", "计算订单的总额，包括税费和运费"],
    ["gbk", "修复用户取消订单时出现的错误"],
    ["big5", "計算訂單的總額"],
    ["euc-kr", "주문 합계를 계산합니다"],
  ])("reads one %s comment among ASCII code: %s", (encoding, comment) => {
    const text = `${"total = sum(prices)\n".repeat(500)}# ${comment}\nprint(total)\n`;
    expect(decodeText(encode(text, encoding))).toBe(text);
  });

  it("never misreads UTF-8, whatever it begins with or declares", () => {
    const start = fc.constantFrom("a", "BM", "MZ", "%PDF-1.4", "\x1b$B", "+AGE-", "# coding: koi8-r\n");
    fc.assert(
      fc.property(start, fc.string({ unit: "binary" }), (head, rest) => {
        const text = head + rest.replace(/[\0\r]/g, "");
        expect(decodeText(Buffer.from(text))).toBe(text);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });

  it("believes a coding line", () => {
    const text = "# -*- coding: windows-1250 -*-\nname = 'č'\n";
    expect(decodeText(encode(text, "windows-1250"))).toBe(text);
  });

  it("keeps UTF-8 that has a stray byte", () => {
    expect(decodeText(Buffer.concat([Buffer.from(SOURCE), Buffer.of(0xe9)]))).toBe(`${SOURCE}\ufffd`);
  });

  it("keeps source with a raw NUL in a literal", () => {
    const text = `const separator = "\0";\n${SOURCE.repeat(10)}`;
    expect(decodeText(Buffer.from(text))).toBe(text);
  });

  it.each(["!", "!!"])("takes a short text with one NUL for no other encoding (%s)", (end) => {
    const text = `The total is wrong after a refund${end}\0\n`;
    expect(decodeText(Buffer.from(text))).toBe(text);
  });

  it("finds binary files", () => {
    const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
    const header = Uint32Array.of(0x950412de, 0, 2, 28, 44, 5, 60, 0, 80, 4, 81, 120, 86, 5, 207, 1, 0, 2);
    const catalogue = Buffer.concat([Buffer.from(header.buffer), Buffer.from(SOURCE.repeat(8))]);
    for (const bytes of [
      png,
      gzipSync(SOURCE),
      Buffer.alloc(64),
      catalogue,
      Buffer.of(1, 0, 2, 0),
      Buffer.from("a\0b"),
    ]) {
      expect(decodeText(bytes)).toBeUndefined();
    }
  });

  it("agrees with isBinary on any bytes, and leaves no carriage return", () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 10, 13, 32, 97, 0xfe, 0xff));
    fc.assert(
      fc.property(fc.array(byte), (list) => {
        const text = decodeText(Uint8Array.from(list));
        expect(isBinary(Uint8Array.from(list))).toBe(text === undefined);
        expect(text ?? "").not.toContain("\r");
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});

describe.skipIf(process.platform === "win32")("files on disk", () => {
  it("restores any name exactly", () => {
    const piece = fc.oneof(
      fc.uint8Array({ maxLength: 3 }),
      fc.constantFrom("é", "\u{1f480}", "\ufffd").map(Buffer.from),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const name = Buffer.concat(pieces);
        expect(Buffer.from(toFsPath(fromFsName(name)))).toEqual(name);
      }),
      { seed: 2, numRuns: 1000 },
    );
    expect(toFsPath("/a/\u{1f480}é")).toBe("/a/\u{1f480}é");
  });

  it("gives redacted text with git's id of the raw bytes", () => {
    const folder = makeFolder({ "a.yml": utf16("\ufeffpassword: swordfish\r\n") });
    expect(readSourceText(join(folder, "a.yml"), "a.yml")).toEqual({
      text: "password: [REDACTED]\n",
      hash: git(folder, "hash-object", "--no-filters", "a.yml"),
    });
  });

  it("reads nothing but regular text files within the limit", () => {
    const folder = makeFolder({
      "dir/a": "a".repeat(LIMITS.maxFileBytes),
      large: "a".repeat(LIMITS.maxFileBytes + 1),
      binary: Buffer.alloc(8),
    });
    symlinkSync("dir/a", join(folder, "link"));
    execFileSync("mkfifo", [join(folder, "pipe")]);
    expect(readSourceText(join(folder, "dir/a"), "dir/a")?.text.length).toBe(LIMITS.maxFileBytes);
    for (const name of ["dir", "large", "binary", "link", "pipe", "missing"]) {
      expect(readSourceText(join(folder, name), name)).toBeUndefined();
    }
  });
});
