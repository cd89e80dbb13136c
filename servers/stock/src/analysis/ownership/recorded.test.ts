// Reads real forms. The expected values are model-labelled: a model read them from each form.
import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { acmeFilings } from "../../testing/filings.fixture.ts";
import { start } from "../../testing/market.fixture.ts";

const load = (context, name) =>
  readFileSync(referenceFile(context, `stock/ownership/${name}.xml`), "utf8");

async function call(filing, args) {
  const { host } = await start({ edgar: acmeFilings([filing]), args: ["--max-output", "100000"] });
  return (await host.call("get_ownership", args)).data;
}

test.for([
  ["SNOW-exercise-and-sell", { exercise: [200_000], sale: 5 }, 200_000, 101_097],
  ["AAPL-plan-sales", { sale: 7 }, 25_000, 452_334],
  ["ARW-award-and-tax", { grant: [2193], tax: [-1009] }, 0, 20_869],
  ["SCWO-grants", { grant: 2 }, 0, 757_756],
])("the Form 4 %s", async ([name, kinds, sold, left], context) => {
  const xml = load(context, `form4-${name}`).replace(/(?<=<issuerCik>)\d+/, "42");
  const { transactions, totals } = await call(
    { form: "4", filed: "2025-01-01", files: { "f.xml": xml } },
    { symbol: "ACME" },
  );
  expect(new Set(transactions.map(({ kind }) => kind))).toEqual(new Set(Object.keys(kinds)));
  for (const [kind, expected] of Object.entries(kinds)) {
    const shares = transactions.filter((row) => row.kind === kind).map((row) => row.shares);
    expect(Array.isArray(expected) ? shares : shares.length).toEqual(expected);
  }
  expect([totals.sold.shares, totals.bought.shares]).toEqual([sold, 0]);
  const prices = (kind) => transactions.filter((row) => row.kind === kind).map((row) => row.price);
  if (name.startsWith("SNOW")) {
    expect(prices("exercise")).toEqual([8.88]);
    expect(JSON.stringify(transactions[0])).toMatch(
      /^(?=.*2022-12-13)(?=.*Chief Financial Officer)/,
    );
  }
  if (name.startsWith("ARW"))
    expect([...prices("grant"), ...prices("tax")]).toEqual([106.82, 106.82]);
  if (name.includes("plan")) expect(totals.soldUnderPlans.shares).toBe(sold);
  const latest = transactions.find(({ isDerivative }) => !isDerivative);
  expect(name.startsWith("SCWO") ? latest.shares : latest.sharesAfter).toBe(left);
});

test.for([
  [
    "LTS-2023Q3",
    "2023-11-14",
    454_926_000,
    14,
    { cusip: "459506101", shares: 2_265_000, value: 154_405_000 },
  ],
  ["ACTIAM-2020Q4", "2021-02-12", 732_158_000, 5, { shares: 1_733_777, value: 230_054_000 }],
  ["BullStreet-2022Q4", "2023-02-28", 192_767_000, 90, { shares: 41_045, value: 5_333_000 }],
  ["MetLife-2021Q4", "2023-03-23", 11_019_796, 6, {}],
])("the Form 13F %s", async ([name, filed, total, rows, holding], context) => {
  const files = {
    "primary_doc.xml": load(context, `13F-${name}-cover`),
    "t.xml": load(context, `13F-${name}-table`),
  };
  const { totalValue, holdings } = await call({ form: "13F-HR", filed, files }, { manager: "42" });
  // A cover's total is rounded apart from its rows.
  expect(totalValue / total).toBeCloseTo(1, 4);
  expect(holdings).toHaveLength(rows);
  if (name.startsWith("LTS")) expect(holdings[0]).toMatchObject(holding);
  expect(holdings).toContainEqual(expect.objectContaining(holding));
});
