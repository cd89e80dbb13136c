// The memory that the four servers hold a minute after a long run, beside that of new ones.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { makePdf, makeZip } from "../../../shared/src/kits/documents/documents.fixture.ts";
import { priceFile, prose, writeOrders, writeTree } from "../support/corpus.ts";
import { residentMegabytes, serverScript, startServer, startSite } from "../support/harness.ts";

const IDLE_MS = 60_000;

async function repeat(times, work) {
  for (let index = 0; index < times; index += 1) await work(index);
}

/** Each function prepares a server's input, and returns its arguments and its long run. */
const RUNS = {
  fs(root) {
    writeTree(root, 3000, (index) => [`note${index}.md`, prose(index, 25)]);
    const pages = (seed) => Array.from({ length: 50 }, (_, page) => prose(seed + page, 50));
    for (let book = 0; book < 10; book += 1) {
      const lines = pages(book * 50).map((page) => page.trim().split("\n"));
      writeFileSync(join(root, `book${book}.pdf`), makePdf(lines));
    }
    writeFileSync(join(root, "notes.zip"), makeZip({ "note.txt": prose(0, 100) }));
    async function run({ call }) {
      await repeat(10, (book) => call("read_text_file", { path: `book${book}.pdf` }));
      await repeat(20, (index) => call("search_docs", { query: prose(index, 1) }));
      await repeat(20, (index) => call("grep", { pattern: prose(index, 1).slice(0, 20) }));
      await repeat(100, (index) => call("write_file", { path: "a.md", content: prose(index, 50) }));
      await repeat(5000, () => call("read_text_file", { path: "a.md" }));
      await call("read_text_file", { path: "notes.zip/note.txt" });
    }
    return { args: [root], run };
  },

  db(root) {
    async function run({ call }) {
      await repeat(5000, (id) =>
        call("query", { sql: `SELECT * FROM orders LIMIT 20 OFFSET ${id}` }),
      );
      const sql = "SELECT city, sum(price) FROM orders GROUP BY 1";
      await Promise.all([1, 2, 3, 4].map(() => call("query", { sql })));
      await call("query", { sql, engine: "duckdb" });
      await call("export_query", { sql: "SELECT * FROM orders", path: "all.csv" });
    }
    return { args: [writeOrders(root, 200_000)], run };
  },

  async web() {
    const { host, close } = await startSite(({ url }, response) => {
      response.setHeader("content-type", "text/html; charset=utf-8");
      const text = prose(Number.parseInt(url.slice(1), 10) || 0, 300);
      response.end(`<title>Page</title><article><p>${text.replaceAll("\n", "<p>")}</article>`);
    });
    async function run({ call }) {
      await repeat(1000, (page) => call("fetch", { url: `http://${host}/${page}` }));
      close();
    }
    return { args: ["--offline", "--allow-host", host], run };
  },

  stock(root) {
    const symbols = Array.from({ length: 50 }, (_, index) => `S${index}`);
    for (const symbol of symbols) writeFileSync(join(root, `${symbol}.csv`), priceFile(10_000));
    const run = ({ call }) =>
      repeat(500, async (index) => {
        const args = { symbol: symbols[index % symbols.length], range: "max" };
        await call("get_history", args);
        await call("get_indicators", { ...args, indicators: ["rsi", "macd"] });
      });
    return { args: ["--offline", "--csv-dir", root], run };
  },
};

/** Starts two servers, and gives one of them its long run. */
async function startAndRun(name, root) {
  const folder = join(root, name);
  mkdirSync(folder);
  const { args, run } = await RUNS[name](folder);
  const start = (state) =>
    startServer(serverScript(name), [...args, "--state-dir", join(root, `${name}-${state}`)]);
  const fresh = await start("new");
  const used = await start("used");
  await run(used);
  return { name, fresh, used };
}

/** The new server is measured at the same moment, so it has been idle for a minute too. */
async function measureWhenIdle({ name, fresh, used }) {
  await sleep(IDLE_MS);
  const result = { name, used: residentMegabytes(used.pid), fresh: residentMegabytes(fresh.pid) };
  assert.ok(result.used > 0 && result.fresh > 0);
  await Promise.all([used.stop(), fresh.stop()]);
  return result;
}

const toRow = ({ name, used, fresh }) => ({
  name: `Memory of ${name}, idle for a minute after a long run, beside a new one`,
  ours: `${used.toFixed(0)} MB`,
  peer: `${fresh.toFixed(0)} MB`,
  value: used / fresh,
  unit: "times as much",
});

export const CASES = {
  async "Memory, idle after a long run"(root) {
    const measuring = [];
    // The runs take turns. At once they would slow fs's indexing past 10 s, and fs keeps such an index.
    for (const name of Object.keys(RUNS)) {
      measuring.push(measureWhenIdle(await startAndRun(name, root)));
    }
    const results = await Promise.all(measuring);
    const sum = (key) => results.reduce((total, result) => total + result[key], 0);
    const all = { name: "all four", used: sum("used"), fresh: sum("fresh") };
    return [...results.map(toRow), { ...toRow(all), atMost: 1.2 }];
  },
};
