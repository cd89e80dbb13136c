import fc from "fast-check";
import { expect, test } from "vitest";
import { detectEncoding, withoutSplitCharacter } from "./encoding.ts";
import { isEnoughToGuess, looksWestern } from "./index.ts";

const marked = () => Buffer.from("\uFEFFtext", "utf16le");
const RUSSIAN = [..."это обычный текст на русском языке, который сохранили в старой кодировке"].map(
  (letter) => letter.charCodeAt(0) - (letter > "~" ? 0x350 : 0),
);

test.for([
  ["English with one accent", Buffer.from("the name of the shop is the Café"), "utf-8"],
  ["a short CSV", Buffer.from("name;price\nCaf\xe9;5 \x80\n", "latin1"), "windows-1252"],
  ["UTF-16LE", marked(), "utf-16le"],
  ["UTF-16BE", marked().swap16(), "utf-16be"],
  [
    "Russian far into a file",
    Buffer.concat([Buffer.from("1,2\n".repeat(50_000)), Buffer.from(RUSSIAN)]),
    "windows-1251",
  ],
  ["UTF-32", Buffer.from("fffe000061000000", "hex"), undefined],
])("detects %s", async ([, bytes, encoding]) => {
  expect(await detectEncoding(bytes)).toBe(encoding);
});

test("UTF-8 is recognized wherever it is cut", async () => {
  const text = fc.string({ unit: fc.constantFrom("the ", "é", "€", "😀") });
  const property = fc.asyncProperty(text, fc.nat(40), async (whole, length) => {
    const start = Buffer.from(whole).subarray(0, length);
    const sample = withoutSplitCharacter(start);
    expect(start.length - sample.length).toBeLessThan(4);
    expect(await detectEncoding(sample)).toBe("utf-8");
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the deprecated checks still answer", () => {
  expect(["café", "Ïðèâåò"].map(looksWestern)).toEqual([true, false]);
  expect(["é", "é".repeat(16)].map(isEnoughToGuess)).toEqual([false, true]);
});
