import { readCsv } from "shapewise/data";
import { expect, test } from "vitest";
import { expectRefusal } from "../io/helpers.js";

/** A file whose last column holds these bytes, given as Latin-1. */
const fileOf = (cells) => Buffer.from(["id,text", ...cells.map((cell) => `1,${cell}`)].join("\n"), "latin1");

test.each([
  ["euc-kr", ["\xbc\xad\xbf\xef"], ["서울"]],
  ["euc-kr", ["\xb3\xb2", "\xbf\xa9"], ["남", "여"]],
  ["gbk", ["\xc4\xd0", "\xc5\xae"], ["男", "女"]],
  ["gbk", ["\xca\xc7", "\xb7\xf1", "A\xd0\xcd"], ["是", "否", "A型"]],
  ["big5", ["\xa8\x6b", "\xa4\x6b"], ["男", "女"]],
  ["shift_jis", ["\x92\x6a", "\x8f\x97"], ["男", "女"]],
  ["windows-1251", ["\xcc\xee\xf1\xea\xe2\xe0"], ["Москва"]],
  ["windows-1251", ["\xe4\xe0", "\xed\xe5\xf2"], ["да", "нет"]],
])("text in %s is refused until its encoding is given", async (encoding, cells, text) => {
  await expectRefusal(readCsv(fileOf(cells)), /line [23]: the file is not UTF-8.*encoding/);
  expect((await readCsv(fileOf(cells), { encoding })).text("text")).toEqual(text);
});

test.each(["café", "à", "IRMÃ", "Größe", "AÇÃO", "pää", "Nº 5", "°C", "££", "«É»", "Müller ÄÖ"])(
  "%s in Windows-1252 needs no option, even as the file's last bytes",
  async (text) => expect((await readCsv(fileOf([text]))).text("text")).toEqual([text]),
);

test.each([
  ["Zürich 男", "utf8", 1],
  ["Zürich 男", "utf8", 2],
  ["男", "utf8", 1],
  ["😀", "utf8", 1],
  ["café", "utf8", 1],
  ["café", "utf16le", 1],
] as const)("%s in %s, less %i bytes, is cut short", async (text, encoding, lost) => {
  const file = Buffer.from(`id,text\n1,${text}`, encoding).subarray(0, -lost);
  await expectRefusal(readCsv(file), /line 2: the file is cut short/);
});
