import { expect, test } from "vitest";
import {
  acme,
  companyFacts,
  filingColumns,
  SUBMISSIONS,
} from "../../servers/stock/src/providers/edgar/edgar.fixture.ts";
import { dailyCsv, start } from "../../servers/stock/src/testing/market.fixture.ts";

const listOf = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const symbols = (count) => listOf(count, (index) => `S${index}`);
const TEN_YEARS = dailyCsv(
  listOf(3650, (day) => (100 + 10 * Math.sin(day)).toFixed(2)),
  "2010-01-01",
);
const filesOf = (names) => Object.fromEntries(names.map((name) => [`${name}.csv`, TEN_YEARS]));

async function expectRefusal(host, tool, args, limit) {
  expect(await host.fail(tool, args)).toMatchObject({
    code: "invalid_arguments",
    message: expect.stringContaining(limit),
  });
}

test.for([
  ["get_quote", 50, "quotes", {}],
  ["compare_stocks", 20, "stocks", { range: "max" }],
  ["get_valuation", 10, "valuations", {}],
])("%s takes %i symbols, here with ten years each", async ([tool, most, field, window]) => {
  const { host } = await start({ files: filesOf(symbols(most)) });
  for (const past of [symbols(most + 1), [symbols(most + 1).join()]]) {
    await expectRefusal(host, tool, { symbols: past }, `${most}`);
  }
  expect((await host.call(tool, { symbols: symbols(most), ...window })).data[field]).toHaveLength(
    most,
  );
});

test("20 indicators, with periods of up to 500 bars, over ten years", async () => {
  const { host } = await start({ files: filesOf(["A"]) });
  const averages = (count) => listOf(count, (index) => `sma:${500 - index}`);
  for (const [indicators, limit] of [
    [averages(21), "20"],
    [[averages(21).join()], "20"],
    [["sma:501"], "500"],
  ]) {
    await expectRefusal(host, "get_indicators", { symbol: "A", indicators }, limit);
  }
  const args = { symbol: "A", indicators: averages(20), range: "max" };
  expect(Object.keys((await host.call("get_indicators", args)).data.latest)).toEqual(averages(20));
});

test("100 periods or filings, and 20 matches or headlines", async () => {
  const reports = listOf(101, (index) => [
    "10-K",
    `${1921 + index}-02-01`,
    { Revenues: { [`${1920 + index}-01-01/${1920 + index}-12-31`]: 5 } },
  ]);
  const quotes = symbols(21).map((symbol) => ({ symbol }));
  const news = listOf(21, (index) => ({
    title: "News",
    relatedTickers: ["ACME"],
    link: `https://a.test/${index}`,
  }));
  const submissions = {
    ...SUBMISSIONS,
    filings: { recent: filingColumns(reports.map(([form, filed]) => [form, filed])) },
  };
  const { host } = await start({
    replies: { search: { json: { quotes, news } } },
    edgar: acme(companyFacts(reports), { "CIK0000000042.json": { json: submissions } }),
  });
  for (const [tool, args, field, limit] of [
    ["get_financials", { symbol: "ACME" }, "periods", 100],
    ["get_filings", { symbol: "ACME" }, "filings", 100],
    ["search_symbols", { query: "s" }, "results", 20],
    ["get_news", { symbol: "ACME" }, "news", 20],
  ]) {
    await expectRefusal(host, tool, { ...args, limit: limit + 1 }, `${limit}`);
    const pages = await host.pages(tool, { ...args, limit });
    expect(
      pages.flatMap(({ data }) => data[field]),
      tool,
    ).toHaveLength(limit);
  }
});

test("a symbol of 40 characters, and 41", async () => {
  const symbol = "A".repeat(40);
  const { host, quote } = await start({ files: filesOf([symbol]) });
  await expectRefusal(host, "get_quote", { symbols: [`${symbol}A`] }, "40 characters");
  expect((await quote(symbol)).symbol).toBe(symbol);
});
