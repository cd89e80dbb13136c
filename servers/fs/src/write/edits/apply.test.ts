import fc from "fast-check";
import { expect, test } from "vitest";
import { loadCodec, UTF8 } from "../../read/text/codec.ts";
import { applyEdits } from "./apply.ts";

async function edited(bytes, oldText, newText, { codec = UTF8, replaceAll = false } = {}) {
  const format = { codec, start: 0, lineEnd: "\n" };
  const edits = [{ oldText, newText, replaceAll }];
  return (await applyEdits(Buffer.from(bytes), format, edits, new AbortController().signal)).bytes;
}

test("any bytes around an edit survive", async () => {
  const noise = fc
    .array(
      fc.oneof(
        fc.uint8Array({ min: 0x80, maxLength: 4 }),
        fc.constantFrom("\r\n", "\n", "\r", "é😀", "x"),
      ),
    )
    .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));
  const property = fc.asyncProperty(noise, noise, noise, async (a, b, c) => {
    const around = (word) => Buffer.concat([a, Buffer.from(word), b, Buffer.from(word), c]);
    expect(await edited(around("OLD"), "OLD", "new text", { replaceAll: true })).toEqual(
      around("new text"),
    );
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test("an edit equals a plain replacement, in every encoding and line ending", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", " ", "😀", "😁", "🨀", "é") });
  const property = fc.asyncProperty(
    fc.tuple(text, text, text, text),
    fc.constantFrom(UTF8, await loadCodec("utf-16le"), await loadCodec("utf-16be")),
    fc.constantFrom("\n", "\r\n"),
    async ([before, old, replacement, after], codec, ending) => {
      const saved = (middle) =>
        codec.encode(`\n${before}${middle}${after}`.replaceAll("\n", ending));
      expect(await edited(saved(`${old}#`), `${old}#`, replacement, { codec })).toEqual(
        saved(replacement),
      );
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("edits in one call do what they do one at a time", async () => {
  const text = (minLength) =>
    fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), minLength, maxLength: 3 });
  const edit = fc.record({ oldText: text(1), newText: text(0) });
  const property = fc.asyncProperty(
    fc.array(text(1), { minLength: 4 }),
    fc.array(edit, { minLength: 2, maxLength: 8 }),
    fc.constantFrom("\n", "\r\n"),
    async (pieces, wanted, ending) => {
      const before = `${pieces.join("")}\n`;
      const saved = (plain) => Buffer.from(plain.replaceAll("\n", ending));
      const edits = wanted.map((one) => ({ ...one, replaceAll: true, optional: true }));
      const after = edits.reduce((now, one) => now.replaceAll(one.oldText, one.newText), before);
      const format = { codec: UTF8, start: 0, lineEnd: "\n" };
      expect(await applyEdits(saved(before), format, edits, new AbortController().signal)).toEqual({
        bytes: saved(after),
        before,
        after,
        report: {},
      });
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});

test("an edit keeps all 256 bytes of windows-1252, even the five that have no character", async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const around = (middle) => Buffer.concat([bytes, Buffer.from(middle, "latin1"), bytes]);
  const codec = await loadCodec("windows-1252");
  expect(await edited(around("OLD"), "OLD", "€", { codec })).toEqual(around("\x80"));
});

test("an edit is refused if an invalid byte would swallow the new text", async () => {
  const codec = await loadCodec("shift_jis");
  const bytes = Buffer.from([0x83, 0x31]);
  await expect(edited(bytes, "1", "A", { codec })).rejects.toThrow("not valid shift_jis");
});

test.each([
  ["a\r\nb\nc\r\n", "a\nb\nc", "a\nB\nc", "a\r\nB\nc\r\n"],
  ["a\r\nb\nc\r\n", "a\nb\nc", "A\nB\nC\nD", "A\r\nB\nC\r\nD\r\n"],
  [
    "\tif (a) {\n\t\tb();\n\t}\n",
    "if (a) {\n  b();\n}",
    "if (a) {\n  c();\n  d();\n}",
    "\tif (a) {\n\t\tc();\n\t\td();\n\t}\n",
  ],
  ["  a  \n  b\nc\n", "a\nb\n", "", "c\n"],
  ["\ufeffa \nb", "a\nb\n", "x\nb\n", "\ufeffx\nb"],
  ["cafe\u0301\n", "caf\u00e9", "tea", "tea\n"],
])("%j with %j as %j", async (file, oldText, newText, expected) => {
  expect(String(await edited(file, oldText, newText))).toBe(expected);
});
