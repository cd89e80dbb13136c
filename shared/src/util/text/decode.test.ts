import { expect, test } from "vitest";
import { decodeText } from "./decode.ts";

const utf16 = () => Buffer.from("\uFEFF5 €", "utf16le");

test.for([
  ["UTF-8", Buffer.from("5 €")],
  ["UTF-8 with a mark, whatever is declared", Buffer.from("\uFEFF5 €"), "latin1"],
  ["UTF-16LE", utf16()],
  ["UTF-16BE", utf16().swap16()],
  ["windows-1252", Buffer.from([0x35, 0x20, 0x80])],
  ["a declared encoding", Buffer.from([0x35, 0x20, 0x88]), "windows-1251"],
  ["UTF-8 under an unknown label", Buffer.from("5 €"), "no-such"],
])("reads %s", ([, bytes, declared]) => {
  expect(decodeText(bytes, declared)).toBe("5 €");
});
