import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInside, normalizePath, toAbsolute } from "./paths.ts";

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

test.for([
  ["sub/file", true],
  ["C:/work/a", true],
  ["c:\\WORK\\a", true],
  ["C:a", true],
  ["\\work\\a", true],
  ["\\a", false],
  ["D:\\work\\a", false],
  ["..\\work2", false],
  ["\\\\server\\share\\work", false],
])("on Windows, whether %s looks inside C:\\work is %s", ([path, expected]) => {
  const fold = (text) => normalizePath(text, "win32");
  expect(isInside(fold(toAbsolute(path, "C:\\work", win32)), fold("C:\\work"), win32)).toBe(
    expected,
  );
});

test.for([
  ".env.",
  ".env ",
  "keys.\\a",
  "NUL",
  "a\\con.txt",
  "\\\\?\\C:\\work\\a",
  "\\\\.\\C:\\work",
])("on Windows, %s is refused as another name for something", (path) => {
  expect(() => toAbsolute(path, "C:\\work", win32)).toThrow("Access denied");
});

test("macOS ignores letter case and Unicode form, and Linux only the form", () => {
  const looksInside = (path, platform) =>
    isInside(normalizePath(path, platform), normalizePath("/Users/me/Caf\u00E9", platform), posix);
  const paths = [
    "/Users/me/Cafe\u0301/a",
    "/users/ME/CAFE\u0301/a",
    "/Users/me/Cafe/a",
    "/Users/me/Caf\u00E9s",
  ];
  expect(paths.map((path) => looksInside(path, "darwin"))).toEqual([true, true, false, false]);
  expect(paths.map((path) => looksInside(path, "linux"))).toEqual([true, false, false, false]);
});

test.for([
  [posix, "/Users/me/work"],
  [win32, "C:\\Users\\me\\work"],
  [win32, "\\\\server\\share\\me\\work"],
])("a path is inside exactly when its steps end there (%#)", ([platform, base]) => {
  const steps = fc.array(fc.constantFrom("..", ".", "work", "work-x", "me", "a"), { maxLength: 8 });
  fc.assert(
    fc.property(steps, fc.constantFrom("/", platform.sep), (names, separator) => {
      const home = base.slice(platform.parse(base).root.length).split(platform.sep);
      const here = [...home];
      for (const name of names) {
        if (name === "..") here.pop();
        else if (name !== ".") here.push(name);
      }
      const absolute = toAbsolute(names.join(separator), base, platform);
      expect(isInside(absolute, base, platform)).toBe(
        home.every((name, index) => here[index] === name),
      );
    }),
    { seed: 20260101, numRuns: 1000 },
  );
});
