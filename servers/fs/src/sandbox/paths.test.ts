import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { isInside, toAbsolute } from "./paths.ts";

test("a shared prefix is not inside", () => {
  expect(isInside("/root-x/s", "/root", posix)).toBe(false);
  expect(isInside("/root/s", "/root", posix)).toBe(true);
  expect(isInside("/s", "/", posix)).toBe(true);
  expect(isInside("C:\\work2\\s", "C:\\work", win32)).toBe(false);
  expect(isInside("C:\\s", "C:\\", win32)).toBe(true);
});

test("Windows forms are resolved on Windows and refused elsewhere", () => {
  expect(toAbsolute("a/..\\..\\b", "C:\\work", win32)).toBe("C:\\b");
  expect(() => toAbsolute(".env::$DATA", "C:\\work", win32)).toThrow("alternate data stream");
  expect(() => toAbsolute("C:\\work\\a", "/work", posix)).toThrow("Windows-style path");
  expect(toAbsolute("a:b", "/work", posix)).toBe("/work/a:b");
});
