import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { acme, SUBMISSIONS } from "../../servers/stock/src/providers/edgar/edgar.fixture.ts";
import { chart, dailyCsv, start } from "../../servers/stock/src/testing/market.fixture.ts";
import { shiftableClock } from "./support.ts";

const QUOTE = chart({ regularMarketPrice: 5, regularMarketTime: 1e9, previousClose: 4 });
const symbolsOf = (count) => Array.from({ length: count }, (_, index) => `S${index}`);

test.for([
  ["200 files", 200, 1000],
  ["500,000 bars", 4, 125_000],
])("%s stay parsed", async ([, count, bars], { skip }) => {
  skip(process.platform !== "linux", "It needs /proc to count the bytes that the server reads.");
  const text = dailyCsv(Array(bars).fill(5), "1600-01-01");
  const kept = symbolsOf(count);
  const files = {
    ...Object.fromEntries(kept.map((symbol) => [`${symbol}.csv`, text])),
    "ONE.csv": dailyCsv([5]),
  };
  const { host, folder, quote } = await start({ files });
  // A file that was written a moment ago is not kept.
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1e9, 1e9);
  const bytesRead = () =>
    Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${host.pid}/io`, "utf8"))[1]);
  const isReadAgain = async (symbol) => {
    const before = bytesRead();
    await quote(symbol);
    return bytesRead() - before >= text.length;
  };
  for (const symbol of kept) await quote(symbol);
  expect(await isReadAgain("S0")).toBe(false);
  await quote("ONE");
  expect(await isReadAgain("S1")).toBe(true);
});

test("the last 200 answers are served stale, for a day", async () => {
  const { env, advance } = shiftableClock();
  const symbols = symbolsOf(201);
  const replies = Object.fromEntries(symbols.map((symbol) => [symbol, QUOTE]));
  const { host, quote } = await start({ replies, env });
  const codeOf = async (symbol) => (await host.fail("get_quote", { symbols: [symbol] })).code;
  for (const symbol of symbols) {
    await quote(symbol);
    replies[symbol] = { status: 429 };
    // Spares the wait for the next turn.
    advance(0.1);
  }
  advance(86_400 - 120);
  expect(await codeOf("S0")).toBe("rate_limited");
  expect(await quote("S1")).toMatchObject({ price: 5, stale: true });
  advance(121);
  expect(await codeOf("S200")).toBe("rate_limited");
});

test("stale answers hold 100,000 bars in all", async () => {
  const { env, advance } = shiftableClock();
  const daily = (count) => {
    const days = Array.from({ length: count }, (_, index) => Date.UTC(1975, 0, 1 + index, 15));
    return chart({}, Object.fromEntries(days.map((day) => [new Date(day).toISOString(), 5])));
  };
  const sizes = [1, ...Array(10).fill(10_000)];
  const replies = Object.fromEntries(sizes.map((size, index) => [`S${index}`, daily(size)]));
  const { host, history } = await start({ replies, env });
  const window = { start: "1975-01-01", end: "2005-01-01", interval: "1d" };
  for (const symbol of Object.keys(replies)) {
    await history(symbol, window);
    replies[symbol] = { status: 429 };
  }
  advance(80_000);
  expect((await host.fail("get_history", { symbol: "S0", ...window })).code).toBe("rate_limited");
  expect(await history("S1", window)).toMatchObject({ stale: true, totalBars: 10_000 });
});

test("the SEC gets no request for 10 minutes after a rate block", async () => {
  const { env, advance } = shiftableClock();
  const replies = [{ status: 403, body: "Request Rate Threshold Exceeded" }, { json: SUBMISSIONS }];
  const { host } = await start({
    env,
    edgar: acme(undefined, { "CIK0000000042.json": () => replies.shift() }),
  });
  const args = { symbol: "ACME", limit: 1 };
  for (const seconds of [590, 11]) {
    expect((await host.fail("get_filings", args)).code).toBe("rate_limited");
    expect(replies).toHaveLength(1);
    advance(seconds);
  }
  expect((await host.call("get_filings", args)).data.filings).toHaveLength(1);
});
