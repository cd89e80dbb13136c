import fc from "fast-check";
import { expect, test } from "vitest";
import { ToolError } from "../../../util/errors.ts";
import { SEEDED } from "../cells/column.fixture.ts";
import { tableBelow } from "../cells/table.ts";
import { splitRows } from "./csv-parser.ts";
import { standardDialect } from "./csv-syntax.ts";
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
  expect(tableBelow("t.csv", rows[1], rows).repeatedHeaders).toEqual([7]);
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
      return [...splitRows("t.csv", chunks, standardDialect(","))];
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

test.for([
  [
    "two inch marks in a TSV",
    'item\tnote\tn\nShelf\t"wide\t10\nDesk\tplain\t20\nRod\t12"\t30\nLamp\t"a\tb"\t40',
    'item|note|n/Shelf|"wide|10/Desk|plain|20/Rod|12"|30/Lamp|a\tb|40',
    'Line 2 has a quotation mark that does not pair up in the usual way. It was kept as part of the value "\\"wide"',
  ],
  ["two inch marks among numbers", 'a,n\n"wide,10\n12",30', 'a|n/"wide|10/12"|30', "Line 2 has"],
  ["a mark that never closes", 'a,n\n"wide,10\nplain,30\n', 'a|n/"wide|10/plain|30', "Line 2 has"],
  [
    "two marks among text",
    'a,b\nx,"one\ny,two"\nz,3',
    "a|b/x|one\ny,two/z|3",
    "Lines 2 to 3 are one row",
  ],
  [
    "marks that are not doubled",
    'a,b\n"He said "hi" twice",1',
    'a|b/"He said "hi" twice"|1',
    "Line 2 has",
  ],
  [
    "backslashes",
    'a,b\n"say \\"hi\\", Bo",1\n"5\\"",2\n"C:\\\\",3',
    'a|b/say "hi", Bo|1/5"|2/C:\\|3',
    "",
  ],
  ["a path that ends in a backslash", 'a,b\n"C:\\",1\n"x ""y""",2', 'a|b/C:\\|1/x "y"|2', ""],
  ["single marks", "'a','b'\n'Smith, J','it''s'", "a|b/Smith, J|it's", "Single quotation marks"],
  [
    "single marks where needed",
    "a,b\nx,1\ny,2\n'Smith, J',3",
    "a|b/x|1/y|2/Smith, J|3",
    "Single quotation",
  ],
  ["apostrophes", "a,b\n'tis,1\n'90s,2", "a|b/'tis|1/'90s|2", ""],
  ["a proper cell of two lines", 'a,b,c\nx,"one\ntwo, three",1', "a|b|c/x|one\ntwo, three|1", ""],
])("quoting: %s", async ([, text, expected, words]) => {
  const { rows, notes } = await read(text);
  expect(rows.map(({ cells }) => cells.join("|")).join("/")).toBe(expected);
  expect(notes.map(({ text }) => text)).toEqual(words ? [expect.stringContaining(words)] : []);
});

test("stray marks far into a file are named, as the dialect was chosen before them", async () => {
  const { notes } = await read(`a\tb\n${"x\t1\n".repeat(30_000)}"wide\t10\n12"\t30\n`);
  expect(notes[0].text).toContain("Lines 30002 to 30003 are one row");
});

test("no row of numbers is lost in silence, wherever stray quotation marks fall", async () => {
  const cell = fc.constantFrom("plain", '"wide', '12"', 'a "b" c', '"quoted"', '"', '""');
  await fc.assert(
    fc.asyncProperty(fc.array(cell), fc.constantFrom(",", "\t"), async (cells, separator) => {
      const lines = cells.map((cell, index) => ["x", cell, index].join(separator));
      const outcome = await read([`a${separator}b${separator}n`, ...lines].join("\n")).catch(
        (error) => error,
      );
      if (outcome instanceof ToolError) expect(outcome.message).toContain("quotation marks");
      else if (outcome.rows.length <= lines.length) expect(outcome.notes).not.toEqual([]);
      else {
        expect(outcome.rows.slice(1).map(({ cells }) => Number(cells[2]))).toEqual([
          ...cells.keys(),
        ]);
      }
    }),
    SEEDED,
  );
});
