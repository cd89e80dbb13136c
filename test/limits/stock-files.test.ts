import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dailyCsv, start } from "../../servers/stock/src/testing/market.fixture.ts";
import { hurrying, MiB, times } from "./support.ts";

/** A header and `rows` bars of a minute, of 41 bytes each. */
function minutes(rows) {
  const row = (_, index) => {
    const time = new Date(Date.UTC(2020, 0, 1, 0, index)).toISOString().slice(0, 16);
    return `${time},12.3,19.9,10.1,1${index % 9}.7,120\n`;
  };
  return `Date,Open,High,Low,Close,Volume\n${Array.from({ length: rows }, row).join("")}`;
}

/** Files that were written a moment ago are not kept, so these are dated back. */
async function startWith(files, args = [], env = {}) {
  const server = await start({ files, args: ["--providers", "csv", ...args], env });
  for (const name of readdirSync(server.folder)) utimesSync(join(server.folder, name), 1e9, 1e9);
  return server;
}

test("a file of 16 MiB and 400,000 lines, four calls at once, and a byte more", async () => {
  const full = minutes(399_998)
    .padEnd(16 * MiB - 1)
    .concat("\n");
  const { host } = await startWith({ "AT.csv": full, "PAST.csv": `${full} ` });
  expect((await host.fail("get_history", { symbol: "PAST" })).text).toMatch(/too_large.*16 MiB/);
  const answers = await Promise.all(
    [1, 2, 3, 4].map(() =>
      host.call("get_history", { symbol: "AT", range: "max", interval: "1m" }),
    ),
  );
  expect(answers).toMatchObject(Array(4).fill({ data: { totalBars: 399_998, truncated: true } }));
});

test("the deadline stops the parsing of a large file", async () => {
  const { host, quote } = await startWith(
    { "LARGE.csv": minutes(399_999), "A.csv": dailyCsv([5]) },
    ["--timeout=1"],
  );
  expect((await host.fail("get_history", { symbol: "LARGE" })).code).toBe("timeout");
  expect((await quote("A")).price).toBe(5);
});

test("parsing a file has 60 s", async () => {
  const files = { "LARGE.csv": minutes(399_999) };
  const { host } = await startWith(files, [], hurrying(60_000, 500));
  expect((await host.fail("get_history", { symbol: "LARGE" })).message).toContain("more than 60 s");
});

test("a file of 16 million empty cells fits its thread's memory, or is refused", async () => {
  const row = (index) =>
    `${new Date(Date.UTC(2020, 0, 1, 0, index)).toISOString().slice(0, 16)},5${",".repeat(1000)}\n`;
  const wide = `Date,Close${",".repeat(1000)}\n${times(16_000, row).join("")}`;
  const { host, quote } = await startWith({ "WIDE.csv": wide, "A.csv": dailyCsv([5]) });
  const outcome = await quote("WIDE").then(({ price }) => `price ${price}`, String);
  expect(outcome).toMatch(/^price 5$|too_large: .*MiB of memory/);
  expect((await host.call("get_quote", { symbols: ["A"] })).data.quotes[0].price).toBe(5);
});

test("the 20 costliest indicators on the largest file", async () => {
  const { host } = await startWith({ "A.csv": minutes(399_999) });
  const indicators = Array.from({ length: 20 }, (_, index) => `bb:${500 - index}`);
  const args = { symbol: "A", indicators, interval: "1m" };
  expect(Object.keys((await host.call("get_indicators", args)).data.latest)).toHaveLength(60);
});
