import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { findMentions, readAttachments } from "./mentions.ts";

test.for([
  ["What suits @main.py?", ["main.py"]],
  ['(@a.py, `@b.py`) and @"my notes.md".', ["a.py", "b.py", "my notes.md"]],
  ["@db://shop/schema: why?", ["db://shop/schema"]],
  ["Mail jo@site.test @ noon about \\@app.route", []],
])("finds the mentions in %s", ([question, expected]) => {
  expect(findMentions(question)).toEqual(expected);
});

test("reads a file itself when no server offers files, and lets a package's name pass", async () => {
  const folder = tempFolder({ "a.txt": Buffer.from("\ufeffGrüße", "utf16le") });
  expect(await readAttachments(`@types/none @${join(folder, "a.txt")}`, [])).toEqual([
    { text: expect.stringContaining("\nGrüße\n") },
  ]);
  await expect(readAttachments(`@${join(folder, "b.txt")}`, [])).rejects.toThrow("no such file.");
});
