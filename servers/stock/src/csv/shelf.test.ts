import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { Shelf } from "./shelf.ts";

test("parses a file once, and again when it changes, even to the same size and time", async () => {
  const folder = tempFolder();
  const write = (close) => {
    writeFileSync(join(folder, "A.csv"), `Date,Close\n2024-01-16,${close}`);
    utimesSync(join(folder, "A.csv"), 1e9, 1e9);
  };
  const shelf = new Shelf(folder);
  write(5);
  const [first, second] = await Promise.all([shelf.read("A"), shelf.read("A")]);
  expect(second).toBe(first);
  expect(await shelf.read("A")).toBe(first);
  await expect
    .poll(async () => {
      write("x");
      return shelf.read("A").catch(({ code }) => code);
    })
    .toBe("unsupported");
  write(7);
  expect((await shelf.read("A")).last.close).toBe(7);
});

test("refuses too many lines, and parses nothing for a call that has ended", async () => {
  const shelf = new Shelf(
    tempFolder({
      "LONG.csv": `Date,Close\n${"2024-01-16,1\n".repeat(400_000)}`,
      "A.csv": "Date,Close\n2024-01-16,5",
    }),
  );
  await expect(shelf.read("LONG")).rejects.toThrow("LONG.csv has more than 400000 lines.");
  await expect(shelf.read("A", AbortSignal.abort(new Error("late")))).rejects.toThrow("late");
  expect((await shelf.read("A")).last.close).toBe(5);
});
