// Files that were once read wrongly without a word. Each answer is now right, or has a warning.
import { fileURLToPath } from "node:url";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";

const CASES = fileURLToPath(new URL("cases", import.meta.url));

async function start(folder) {
  const host = await launch("db", { args: [folder] });
  return async (sql) => {
    const { data, text } = await host.call("query", { sql });
    const warnings = (data.warnings ?? []).join("\n");
    for (const warning of data.warnings ?? []) expect(text).toContain(warning);
    return { rows: data.rows, warnings };
  };
}

test("untidy files give the right answer, or a warning", async () => {
  const query = await start(CASES);
  for (const [sql, rows, words] of [
    ["SELECT sum(amount) FROM chart_sheet", [[235]], ""],
    ["SELECT min(at) FROM almost_midnight", [["2024-02-29 23:59:59.7"]], ""],
    ["SELECT sum(amount) FROM two_currencies", [[3700]], "€ on line 2, ¥ on line 3"],
    ["SELECT sum(amount) FROM merged_labels GROUP BY region", [[235], [220]], ""],
    ["SELECT sum(amount) FROM uncalculated", [[null]], "lines 2 and 3 have no saved results"],
    ["SELECT count(*), sum(amount) FROM lone_quote", [[4, 100]], "Line 2 has a quotation mark"],
    ["SELECT sum(revenue) FROM company_named_total", [[880]], "Line 4 is labelled as a total"],
    [
      "SELECT sum(amount) FROM quoted_numbers",
      [[3]],
      'It is text, although values such as "1,000"',
    ],
    ["SELECT count(*), sum(mass) FROM units_row", [[3, 25]], "mass in kg, volume in l"],
  ]) {
    expect(await query(sql), sql).toEqual({
      rows,
      warnings: words && expect.stringContaining(words),
    });
  }
});

test("text that looks numeric has a warning when a query computes with it, and only then", async () => {
  const query = await start(tempFolder({ "t.csv": "zip,size,n\n01234,12 kg,1\n20095,5 kg,2" }));
  const hasWarning = async (sql) => (await query(sql)).warnings.includes("look like numbers");
  for (const sql of [
    "SELECT avg(size) FROM t",
    "SELECT n FROM t WHERE t.zip > '5'",
    "SELECT n FROM t WHERE 5 <= size",
    "SELECT n FROM t WHERE zip = 1234",
    "SELECT n FROM t WHERE zip IN (1234, 5)",
    "SELECT n FROM t WHERE size NOT BETWEEN 1 AND 9",
    "SELECT size * 2 FROM t",
    "SELECT n FROM t ORDER BY n, size",
    "SELECT * FROM t ORDER BY 2",
    "SELECT sum(kg) FROM (SELECT size kg FROM t)",
  ]) {
    expect(await hasWarning(sql), sql).toBe(true);
  }
  for (const sql of [
    "SELECT * FROM t",
    "SELECT zip, sum(n) FROM t GROUP BY zip",
    "SELECT count(*), count(DISTINCT zip) FROM t",
    "SELECT size FROM t WHERE zip = '01234' ORDER BY n",
  ]) {
    expect(await hasWarning(sql), sql).toBe(false);
  }
});

test("every answer names the rows that were left out, and says when it has more warnings", async () => {
  const columns = Array.from({ length: 12 }, (_, index) => `c${index}`);
  const query = await start(
    tempFolder({
      "report.csv": "Sales,\n\nitem,n\nPen,1\nitem,n\nInk,2\nTotal,3\n\nSource: the shop",
      "wide.csv": [columns, columns.map(() => 1), columns.map(() => "soon")].join("\n"),
    }),
  );
  const { rows, warnings } = await query("SELECT count(*) FROM report");
  expect(rows).toEqual([[2]]);
  expect(warnings).toMatch(
    /starts on line 3.*Line 7 is left out.*Line 9 is left out.*left out: line 5/s,
  );
  expect((await query("SELECT * FROM wide")).warnings).toContain("2 more warnings");
});

test("times that stay text have a warning when a query adds or sorts them", async () => {
  const query = await start(tempFolder({ "t.csv": "name,hours\nAnn,7:30\nBo,10:15" }));
  expect((await query("SELECT sum(hours) FROM t")).warnings).toContain("look like times");
  expect((await query("SELECT hours FROM t")).warnings).toBe("");
});
