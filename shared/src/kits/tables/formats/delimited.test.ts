import fc from "fast-check";
import { expect, test } from "vitest";
import { ToolError } from "../../../util/errors.ts";
import { SEEDED } from "../cells/column.fixture.ts";
import { tableBelow } from "../cells/table.ts";
import { splitRows } from "./csv-parser.ts";
import { readDelimited } from "./delimited.ts";

const read = (text, encoding = "utf8") => readDelimited("t.csv", Buffer.from(text, encoding));

test("reads back any table, whatever its separator, line ends and encoding", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé1 ,;|\t"\n'), maxLength: 5 });
  const table = fc.array(fc.tuple(fc.constant("x"), cell, cell));
  const separators = fc.constantFrom(",", ";", "\t", "|");
  const lineEnds = fc.constantFrom("\n", "\r\n", "\r");
  const encodings = fc.constantFrom("utf8", "utf16le", "latin1");
  await fc.assert(
    fc.asyncProperty(
      table,
      separators,
      lineEnds,
      encodings,
      async (body, separator, end, encoding) => {
        // The headings are real words, because no encoding can be detected from a few lone letters.
        const rows = [["le nom de la société", "la ville de départ", "la date"], ...body];
        const quoted = (text) =>
          /^[aé1x]*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
        const text = rows.map((cells) => cells.map(quoted).join(separator)).join(end);
        const result = await read(encoding === "latin1" ? text : `\ufeff${text}`, encoding);
        expect(result.rows.map(({ cells }) => cells)).toEqual(rows);
      },
    ),
    SEEDED,
  );
});

test("gives rows or a clear error for any text", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'a ,;\t"\r\n') }), async (text) => {
      const outcome = await read(text).catch((error) => error);
      expect(outcome instanceof ToolError || Array.isArray(outcome.rows)).toBe(true);
    }),
    SEEDED,
  );
});

test("drops titles, blank rows and repeated headers, and keeps the line numbers", async () => {
  const { separator, rows } = await read(
    "sep=;\r\nSales, 2024\r\n\r\na;b\r\n1,5;2\r\n;\r\nA;B\r\n3;4;\r\n",
  );
  expect(separator).toBe(";");
  expect(tableBelow("t.csv", rows[1], rows).rows).toEqual([
    { line: 5, cells: ["1,5", "2"] },
    { line: 8, cells: ["3", "4", ""] },
  ]);
});

test("is not misled by decimal commas", async () => {
  expect((await read("a;b\n1,5;2,5\n3,5;4,5")).separator).toBe(";");
});

test("gives the same rows wherever the chunks are cut", () => {
  const split = (chunks) => {
    try {
      return [...splitRows("t.csv", chunks, ",")];
    } catch (error) {
      return error.message;
    }
  };
  const cell = fc.constantFrom(
    "a",
    " b ",
    "",
    '"x,\r\ny"',
    '"say ""hi"", "',
    '"Big" Joe',
    '5"',
    ' "p" ',
  );
  const row = fc.tuple(fc.array(cell), fc.constantFrom("\n", "\r\n", "\r"));
  fc.assert(
    fc.property(fc.array(row), fc.integer({ min: 1, max: 9 }), (rows, size) => {
      const text = rows.map(([cells, end]) => cells.join() + end).join("");
      expect(split(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [])).toEqual(split([text]));
    }),
    SEEDED,
  );
});

test("a stray quotation mark stays in its cell", async () => {
  expect((await read('a,b\n"Big" Joe,5" nail\n"x",y')).rows.map(({ cells }) => cells)).toEqual([
    ["a", "b"],
    ['"Big" Joe', '5" nail'],
    ["x", "y"],
  ]);
});
