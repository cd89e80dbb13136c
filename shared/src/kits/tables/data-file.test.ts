import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { referenceFile, tempFolder } from "../../testing/index.ts";
import { ToolError } from "../../util/errors.ts";
import { makeXlsx } from "../documents/documents.fixture.ts";
import { SEEDED } from "./cells/column.fixture.ts";
import { readDataFile } from "./data-file.ts";

async function readAll(name, content) {
  const tables = await readDataFile(join(tempFolder({ [name]: content }), name));
  return tables.map(({ part, columns, notes, rows }) => ({
    part,
    header: columns.map(({ name, type }) => `${name} ${type}`).join(", "),
    rows: [...rows()],
    notes: notes.map(({ text }) => text).join(" "),
    warnings: notes
      .filter(({ isWarning }) => isWarning)
      .map(({ text }) => text)
      .join(" "),
  }));
}
const read = async (content, name = "t.csv") => (await readAll(name, content))[0];

/** One column, beside another so that the file has a separator. */
async function column(cells, separator = ";") {
  const lines = ["v", ...cells.map((cell) => `"${cell}"`)].map(
    (cell, row) => `${cell}${separator}${row ? "x" : "w"}`,
  );
  const { header, rows, notes, warnings } = await read(lines.join("\n"));
  return { type: header.split(/[ ,]/)[1], values: rows.map(([value]) => value), notes, warnings };
}

describe("a file as people save it", () => {
  const CLEAN = "zip,day,amount,city\n01234,2024-01-31,1234.5,Köln\n20095,2024-02-01,-7.25,Åre\n";
  test.for(
    Object.entries({
      clean: CLEAN,
      "German, in windows-1252": Buffer.from(
        "zip;day;amount;city\r\n01234;31.01.2024;1.234,50;Köln\r\n20095;01.02.2024;-7,25;Åre\r\n",
        "latin1",
      ),
      "American, in UTF-16": Buffer.from(
        '\ufeffzip\tday\tamount\tcity\r01234\t1/31/2024\t"1,234.50"\tKöln\r20095\tFeb 1, 2024\t(7.25)\tÅre',
        "utf16le",
      ),
      "titles and blank rows": `Sales report,,,\nAccount:,12345,,\n,,,\n${CLEAN.replace("\n20", "\n\n,,,\n20")}`,
      "more metadata than rows": `Bank,First\nAccount,1\nFrom,2024-01-01\nTo,2024-12-31\n\n${CLEAN}`,
      "group headings": `Where,,How much,Town\n${CLEAN}`,
      "two files joined": CLEAN.replace("\n20", "\r\n\ufeffZIP,Day,Amount,City\r\n20"),
      "totals and a footnote": `${CLEAN}Total,,1227.25,\n\nSource: the ledger\n`,
      "codes guarded for Excel": CLEAN.replace("01234", '="01234"').replace(
        "20095",
        '"=""20095"""',
      ),
      padded: CLEAN.replaceAll(",", " , ").replace("Köln", '"Köln"  '),
      "empty columns around": CLEAN.replace(/^.+$/gm, ",$&,,"),
    }),
  )("%s", async ([title, content]) => {
    const warning = {
      "German, in windows-1252": "read as windows-1252",
      "American, in UTF-16": "read as utf-16",
      "titles and blank rows":
        'The table starts on line 4. Left out above it: "Sales report", "Account: 12345".',
      "more metadata than rows": '"From 2024-01-01" and 1 more.',
      "group headings": "The table starts on line 2.",
      "two files joined": "Repeats of the headings are left out: line 3.",
      "totals and a footnote":
        "Line 4 is left out, as it totals the rows above. Line 6 is left out as a footnote",
    }[title];
    expect(await read(content)).toMatchObject({
      header: "zip TEXT, day DATE, amount REAL, city TEXT",
      rows: [
        ["01234", "2024-01-31", 1234.5, "Köln"],
        ["20095", "2024-02-01", -7.25, "Åre"],
      ],
      warnings: warning ? expect.stringContaining(warning) : "",
    });
  });
});

test.for([
  [["1", "n/a", ""], "INTEGER", [1, null, null]],
  [["NA", "DE", "-"], "TEXT", ["NA", "DE", "-"]],
  [["9007199254740993", "-1"], "INTEGER", [9007199254740993n, -1]],
  [["12345678901234567890", "1"], "TEXT", ["12345678901234567890", "1"]],
  [["0.1234567890123456789"], "TEXT", ["0.1234567890123456789"]],
  [["1e-05", "1.5E+3"], "REAL", [0.00001, 1500]],
  [["1.000", "2.500.000"], "INTEGER", [1000, 2_500_000]],
  [["1,234", "0,5"], "REAL", [1.234, 0.5]],
  [["$5", "-$1,200.50"], "REAL", [5, -1200.5]],
  [["12,5 %", "3%"], "REAL", [12.5, 3]],
  [["+4712345678", "5"], "TEXT", ["+4712345678", "5"]],
  [["3B", "12B"], "TEXT", ["3B", "12B"]],
  [["12E4", "7"], "TEXT", ["12E4", "7"]],
  [["SKU 100", "SKU 200"], "TEXT", ["SKU 100", "SKU 200"]],
  [["1.13.10", "2.14.11"], "TEXT", ["1.13.10", "2.14.11"]],
  [["TRUE", "false", ""], "BOOLEAN", [true, false, null]],
  [["2024-03-01T10:00:00.123456Z"], "DATETIME", ["2024-03-01T10:00:00.123456Z"]],
  [["13/03/2024 1:02:03.5 PM"], "DATETIME", ["2024-03-13 13:02:03.5"]],
  [["01/01/2024", "02/02/2024"], "DATE", ["2024-01-01", "2024-02-02"]],
])("%j is %s", async ([cells, type, values]) => {
  expect(await column(cells)).toMatchObject({ type, values, warnings: "" });
});

test.for([
  [["01/02/2024", "03/04/2024"], '"01/02/2024" could be 2024-02-01 or 2024-01-02'],
  [["13/02/2024", "02/13/2024"], "another order"],
  [["1.234", "5"], "decimals or for thousands"],
  [["1.5", "2,5"], "decimal points and decimal commas"],
  [["$5", "€6"], "mixes $ and €"],
  [["1", "2", "soon"], '"soon" on line 4'],
  [["2024-02-28", "2024-02-30"], '"2024-02-30" on line 3'],
  [["9007199254740993", "0.5"], "would round"],
])("%j stays text, with a warning", async ([cells, words]) => {
  expect(await column(cells)).toMatchObject({
    type: "TEXT",
    values: cells,
    warnings: expect.stringContaining(words),
  });
});

test("a column borrows the decimal mark of its file", async () => {
  expect((await read("a;b\n1.234;0,5")).rows).toEqual([[1234, 0.5]]);
  expect((await read("a,b\n1.234,x")).rows).toEqual([[1.234, "x"]]);
});

test("the last cell of a long column still decides its type", async () => {
  const { type, values } = await column([...Array(60_000).fill("12345"), "01234"]);
  expect([type, values[0], values.at(-1)]).toEqual(["TEXT", "12345", "01234"]);
});

test.for([
  ["a,A,,a_2\n1,2,3,4", "a INTEGER, A_3 INTEGER, column_3 INTEGER, a_2 INTEGER", 1, ""],
  [",a,b\n0,x,1\n1,y,2", "column_1 INTEGER, a TEXT, b INTEGER", 2, ""],
  ["land,2023,2024\nNO,5,6", "land TEXT, 2023 INTEGER, 2024 INTEGER", 1, ""],
  ["name\nAda\nname\nBo", "name TEXT", 3, ""],
  ["a,b", "a TEXT, b TEXT", 0, ""],
  ["Ada,36\nBo,41", "column_1 TEXT, column_2 INTEGER", 2, "looks like data"],
  ["firm,sales\nBP,5\nTotal,7", "firm TEXT, sales INTEGER", 2, "Line 3 is labelled as a total"],
  [
    "a,b,c\n1,2,3\n4,5",
    "a INTEGER, b INTEGER, c INTEGER",
    2,
    "Line 3 is the first row with fewer cells",
  ],
  ["day,n\n45322,45322", "day INTEGER, n INTEGER", 1, "a spreadsheet's dates"],
  ["```csv\na,b\n1,2\n```", "a INTEGER, b INTEGER", 1, "Line 4 is left out"],
  ["a,b\n31/01/55,x", "a DATE, b TEXT", 1, "1969 to 2068"],
])("the columns of %j", async ([content, header, count, warning]) => {
  const table = await read(content);
  expect([table.header, table.rows.length, Boolean(table.warnings)]).toEqual([
    header,
    count,
    Boolean(warning),
  ]);
  expect(table.warnings).toContain(warning);
});

test("a legacy encoding is detected and named", async () => {
  const text = "город,население\nМосква столица,13\nНовосибирск большой город,2\n";
  const bytes = [...text].map((letter) => letter.charCodeAt(0) - (letter > "~" ? 0x350 : 0));
  expect(await read(Buffer.from(bytes))).toMatchObject({
    header: "город TEXT, население INTEGER",
    warnings: expect.stringContaining("windows-1251"),
  });
});

test("the encoding may show only in the last row, and damaged UTF-8 is reported", async () => {
  const start = `n,name\n${"1,é\n".repeat(30_000)}`;
  expect((await read(start)).warnings).toBe("");
  const late = await read(
    Buffer.from(`${start.replaceAll("é", "e")}2,café de la gare\n`, "latin1"),
  );
  expect(late.rows.at(-1)).toEqual([2, "café de la gare"]);
  expect(late.warnings).toContain("windows-1252");
  const damaged = await read(Buffer.concat([Buffer.from(`${start}2,a`), Buffer.from([0xff, 10])]));
  expect([damaged.rows[0], damaged.rows.at(-1)]).toEqual([
    [1, "é"],
    [2, "a\ufffd"],
  ]);
  expect(damaged.warnings).toContain("invalid");
});

test.for([
  [
    "t.json",
    '[{"id":9007199254740993,"zip":"123","at":{"n":9007199254740993}},{"id":2,"ok":true}]',
  ],
  [
    "t.json",
    '{"meta":{"n":2},"data":[{"id":9007199254740993,"zip":"123","at":{"n":9007199254740993}},{"id":2,"ok":true}]}',
  ],
  ["t.json", '{"id":9007199254740993,"zip":"123","at":{"n":9007199254740993}}\n{"id":2,"ok":true}'],
  [
    "t.JSONL",
    '\ufeff{"id":9007199254740993,"zip":"123","at":{"n":9007199254740993}}\r\n\r\n{"id":2,"zip":null,"ok":true}\r\n',
  ],
])("records in %s keep every digit: %s", async ([name, content]) => {
  expect(await read(content, name)).toMatchObject({
    header: "id INTEGER, zip TEXT, at TEXT, ok BOOLEAN",
    rows: [
      [9007199254740993n, "123", '{"n":9007199254740993}', null],
      [2, null, null, true],
    ],
  });
});

test("each filled worksheet is a table", async () => {
  const workbook = makeXlsx({
    Orders: [
      ["Orders of 2024"],
      [],
      ["zip", "day", "price"],
      ["01234", new Date("2024-02-01"), 1.234],
      ["5", null, "#N/A"],
    ],
    Empty: [],
    People: [["name"], ["Ada"]],
  });
  expect(await readAll("t.xlsx", workbook)).toMatchObject([
    {
      part: "Orders",
      header: "zip TEXT, day DATE, price REAL",
      rows: [
        ["01234", "2024-02-01", 1.234],
        ["5", null, null],
      ],
    },
    { part: "People", rows: [["Ada"]] },
  ]);
});

test.for([
  ["t.csv", "a,b\n1,2\n3,4,5\n6,7", 'line 3: "5" lies beyond'],
  ["t.csv", "a,b\n1,2,5", 'line 2: "5" lies beyond'],
  ["t.csv", 'a,b\n1,"two\nlines', "after line 1: the quotation marks"],
  ["t.csv", "a\0b", "not a text file"],
  ["t.csv", "a,".repeat(2001), "more than 2000 columns"],
  ["t.jsonl", '{"a":1}\n{"a":', "line 2: this is not valid JSON"],
  ["t.xlsx", "PK\x03\x04 broken", "t.xlsx is damaged: it is cut short"],
  ["t.xlsx", Buffer.from("d0cf11e0a1b11ae1", "hex"), "is damaged"],
])("%s with %j is refused", async ([name, content, words]) => {
  await expect(readAll(name, content)).rejects.toThrow(words);
});

test("any mix of cells gives a table without NaN, or a clear error", async () => {
  const word = fc.constantFrom(
    ...'1 0 5 . , ; " \n \r - / € % e a Total { } [ ] : 2024'.split(" "),
    " ",
  );
  const name = fc.constantFrom("t.csv", "t.json", "t.jsonl");
  await fc.assert(
    fc.asyncProperty(name, fc.array(word, { size: "medium" }), async (name, words) => {
      const outcome = await readAll(name, words.join("")).catch((error) => error);
      if (!Array.isArray(outcome)) expect(outcome).toBeInstanceOf(ToolError);
      else expect(outcome.flatMap(({ rows }) => rows.flat())).not.toContain(Number.NaN);
    }),
    SEEDED,
  );
});

test("the sound csv-spectrum files", async (context) => {
  const folder = referenceFile(context, "db/csv-spectrum");
  const names = readdirSync(join(folder, "csvs")).filter((name) => !name.startsWith("location"));
  expect(names).toHaveLength(11);
  for (const name of names) {
    const [{ columns, rows }] = await readDataFile(join(folder, "csvs", name));
    const records = [...rows()].map((row) =>
      Object.fromEntries(columns.map(({ name }, index) => [name, String(row[index] ?? "")])),
    );
    expect(records, name).toEqual(
      JSON.parse(readFileSync(join(folder, "json", name.replace(".csv", ".json")), "utf8")),
    );
  }
});
