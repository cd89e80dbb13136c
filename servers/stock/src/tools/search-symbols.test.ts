import { expect, test } from "vitest";
import { acme } from "../providers/edgar/edgar.fixture.ts";
import { start } from "../testing/market.fixture.ts";

const QUOTES = {
  Nvidia: [
    { symbol: "NVDA", longname: "NVIDIA Corporation", quoteType: "EQUITY", exchDisp: "NASDAQ" },
    { symbol: "NVDA260116C1", shortname: "a call", quoteType: "OPTION" },
    { name: "A private company", isYahooFinance: false },
  ],
  "BRK-B": [{ symbol: "BRK-A" }, { symbol: "BRK-B" }],
  "VOD.L": [{ symbol: "VOD.L" }],
};
const searcher =
  ({ host }) =>
  async (query) =>
    (await host.call("search_symbols", { query })).data.results.map(({ symbol }) => symbol);

test("finds a ticker by name or by a dotted share class, beside the user's files", async () => {
  const server = await start({
    files: { "VOD.L-OLD.csv": "" },
    replies: { search: (query) => ({ json: { quotes: QUOTES[query.get("q")] ?? [] } }) },
  });
  const symbolsFor = searcher(server);
  expect((await server.host.call("search_symbols", { query: "Nvidia" })).text).toBe(
    "NVIDIA Corporation (NVDA), equity, NASDAQ. Source: yahoo.",
  );
  expect(await symbolsFor("brk.b")).toEqual(["BRK-B", "BRK-A"]);
  expect(await symbolsFor("VOD.L")).toEqual(["VOD.L", "VOD.L-OLD"]);
  expect(await symbolsFor("a&b=\ud800")).toEqual([]);
});

test("falls back to the SEC's list, and does not take a rate limit for no match", async () => {
  const server = await start({ replies: { search: { status: 429 } }, edgar: acme() });
  const symbolsFor = searcher(server);
  expect(await symbolsFor("Acme, Inc.")).toEqual(["ACME", "ROAD"]);
  expect(await symbolsFor("BRK.B")).toEqual(["BRK-B"]);
  expect((await server.host.call("search_symbols", { query: "berk" })).text).toMatch(
    /BRK-B.*rate limited/s,
  );
  expect((await server.host.fail("search_symbols", { query: "Tesco" })).code).toBe("rate_limited");
});
