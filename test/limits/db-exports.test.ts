// The limits on an export.

import { readdirSync, statSync } from "node:fs";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { createDatabase } from "../../servers/db/src/testing/database.fixture.ts";
import { answer, numbers, serve } from "./db.fixture.ts";
import { GiB, MiB } from "./support.ts";

async function start() {
  const folder = tempFolder();
  const host = await serve(createDatabase(), "--export-dir", folder);
  const save = (path, value, rows) =>
    answer(host, "export_query", {
      path,
      sql: `SELECT ${value} AS v FROM ${numbers("sqlite", rows)}`,
    });
  return { save, files: () => readdirSync(folder) };
}

const tooLarge = (words) => ({ code: "too_large", message: expect.stringContaining(words) });
/** With its key, quotes and line break, it makes a line of 1 MiB. */
const MIB_LINE = `hex(zeroblob(${(MiB - 10) / 2})) || 'x'`;

test("an export of 4 GiB is saved", async () => {
  const { path, ...facts } = await (await start()).save("t.jsonl", MIB_LINE, 4096);
  expect(facts).toMatchObject({ rowCount: 4096, bytes: 4 * GiB });
  expect(statSync(path).size).toBe(4 * GiB);
});

test("an export of one row more is refused, and leaves nothing", async () => {
  const { save, files } = await start();
  expect(await save("t.jsonl", MIB_LINE, 4097)).toMatchObject(tooLarge("4 GiB"));
  expect(files()).toEqual([]);
  expect(await save("t.jsonl", "x", 1)).toMatchObject({ rowCount: 1 });
});

test("XLSX takes 1,048,576 rows with its header, and 32,767 characters a cell", async () => {
  const { save, files } = await start();
  expect(await save("long.xlsx", "x", 1_048_576)).toMatchObject(tooLarge("1048576 rows"));
  expect(await save("wide.xlsx", "printf('%.32768c', 'x')", 1)).toMatchObject(tooLarge("32767"));
  expect(files()).toEqual([]);
  expect(await save("long.xlsx", "x", 1_048_575)).toMatchObject({ rowCount: 1_048_575 });
  expect(await save("wide.xlsx", "printf('%.32767c', 'x')", 1)).toMatchObject({ rowCount: 1 });
});
