import { expect, test } from "vitest";
import { chart, dailyCsv, start } from "../../servers/stock/src/testing/market.fixture.ts";

const closes = (count) => Array.from({ length: count }, (_, day) => 100 + (day % 50));

test("ten times a usual history comes in results of 40,000 characters", async () => {
  const days = closes(2520).map((close, day) => [
    new Date(Date.UTC(2010, 0, 1 + day, 15)).toISOString(),
    close + 0.37,
  ]);
  const { host } = await start({ replies: { A: chart({}, Object.fromEntries(days)) } });
  const pages = await host.pages("get_history", { symbol: "A", range: "max", interval: "1d" });
  expect(pages.flatMap(({ data }) => data.bars)).toHaveLength(2520);
  expect(pages[0].data.bars.length).toBeGreaterThanOrEqual(300);
  for (const { text, data } of pages) {
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThanOrEqual(40_000);
  }
});

test("a chart has 1,300 points, and fewer with over 21 lines", async () => {
  const { host } = await start({
    files: { "AT.csv": dailyCsv(closes(1300)), "PAST.csv": dailyCsv(closes(1301)) },
  });
  const points = async (name, args) =>
    (await host.client.callTool({ name, arguments: { ...args, range: "max" } }))._meta.view.dates
      .length;

  const bands = [2, 3, 4, 5, 6, 7, 8].map((period) => `bb:${period}`);
  expect(await points("get_history", { symbol: "AT" })).toBe(1300);
  expect(await points("get_history", { symbol: "PAST" })).toBe(187);
  expect(await points("compare_stocks", { symbols: ["PAST"] })).toBe(1300);
  expect(await points("get_indicators", { symbol: "AT", indicators: bands })).toBe(1300);
  expect(await points("get_indicators", { symbol: "AT", indicators: [...bands, "sma"] })).toBe(186);
});

test("a previous close of 14 days ago, and of 15", async () => {
  const since = (day) => `Date,Close\n${day},4\n2024-01-16,5`;
  const { quote } = await start({
    files: { "AT.csv": since("2024-01-02"), "PAST.csv": since("2024-01-01") },
  });
  expect((await quote("AT")).change).toBe(1);
  const past = await quote("PAST");
  expect([past.change, past.notes.at(-1)]).toEqual([undefined, expect.stringContaining("unknown")]);
});
