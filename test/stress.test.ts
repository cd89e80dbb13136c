// Generated arguments for every tool and prompt. STRESS_RUNS=3000 STRESS_SEED=2 makes a long run.
import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/src/workspace.ts";
import { argumentsFor } from "./support/arguments.ts";
import { NVDA_CHART, SCENARIOS } from "./support/scenarios.ts";

const [numRuns, seed] = [
  Number(process.env.STRESS_RUNS ?? 40),
  Number(process.env.STRESS_SEED ?? 1),
];
const AT_ONCE = 40;
// The client adds a listener for each long message that waits to be sent.
setMaxListeners(2 * AT_ONCE);
const SECRET = "stress-secret-0123456789";
const DATES = ["2026-01-05", "2026-01-16", "1900-01-01", "9999-12-31", "2026-02-30"];

/** Stands in for every provider: it fails in turn in each way, and quotes the key that it was sent. */
async function flakyProviders(names, sound) {
  let count = 0;
  const { origin } = await serveLoopback(({ url, headers, body }) => {
    const echo = JSON.stringify([url.href, headers, body]);
    return [
      sound(url),
      { body: echo },
      sound(url),
      { status: 400, json: { error: echo } },
      { json: [] },
    ][count++ % 5];
  });
  return ["--offline", ...names.flatMap((name) => ["--provider-url", `${name}=${origin}`])];
}

const SETTINGS = {
  async fs() {
    const folder = tempFolder({
      "top/a.txt": "one\ntwo\n",
      "top/sub/b.md": "# Two\n",
      "top/c.png": Buffer.alloc(9),
    });
    const path = ["a.txt", "sub", "sub/b.md", "c.png", "new", "sub/new/d.txt", "."];
    return {
      args: [join(folder, "top")],
      samples: {
        path,
        paths: path,
        source: path,
        destination: path,
        encoding: ["utf-8", "shift_jis"],
        other: ["two", "one\n", "**/*.md", "t.o"],
      },
    };
  },
  async db() {
    const [shop] = (await SCENARIOS.db()).args;
    const sql = [
      "SELECT * FROM products",
      "SELECT name, price_cents FROM products WHERE id > ?",
      "WITH x AS (SELECT 1 AS a, 2 AS b) SELECT * FROM x /* c */ -- d",
      "UPDATE products SET name = name || 'x' WHERE id = 1; INSERT INTO sales SELECT * FROM sales WHERE 0",
      "CREATE TABLE IF NOT EXISTS t (a); DROP TABLE t",
      "SELECT * FROM sample",
    ];
    return {
      args: [shop, join(ROOT, "samples/prices"), "--write"],
      samples: {
        sql,
        source: ["shop", "shop", "files"],
        path: ["a.csv", "b/c.xlsx", "d.jsonl"],
        other: ["products", "name", "price_cents", "sample"],
      },
    };
  },
  async web() {
    const page = {
      headers: { "content-type": "text/html" },
      body: readFileSync(join(ROOT, "samples/page.html")),
    };
    const site = await serveLoopback(({ url }) =>
      url.pathname === "/tea" ? page : { status: 404 },
    );
    const hit = { title: "Tea", url: `${site.origin}/tea`, content: "Green tea" };
    const providers = await flakyProviders(
      ["brave", "tavily", "exa", "duckduckgo", "wikipedia"],
      () => ({ json: { results: [hit] } }),
    );
    return {
      args: [...providers, "--allow-host", site.host, "--providers", "tavily,brave,exa"],
      env: { BRAVE_API_KEY: SECRET, TAVILY_API_KEY: SECRET, EXA_API_KEY: SECRET },
      samples: {
        url: [hit.url, `${site.origin}/none`],
        site: ["tea.example"],
        language: ["en", "de-AT"],
        other: ["green tea"],
      },
    };
  },
  async stock() {
    const providers = await flakyProviders(["yahoo", "alphavantage", "edgar"], () => ({
      json: NVDA_CHART,
    }));
    const symbol = ["SAMPLE", "SAMPLE", "SAMPLE", "NVDA", "BRK.B"];
    return {
      args: [...providers, "--csv-dir", join(ROOT, "samples/prices")],
      env: { ALPHA_VANTAGE_API_KEY: SECRET, SEC_USER_AGENT: "Test test@example.com" },
      samples: {
        symbol,
        symbols: symbol,
        benchmark: symbol,
        start: DATES,
        end: DATES,
        range: ["1mo", "max", "5d"],
        indicators: ["rsi:2", "macd", "sma:200", "bollinger:3", "adx:2", "obv"],
        other: ["10-K", "Nvidia"],
      },
    };
  },
  weather: async () => ({
    args: (await SCENARIOS.weather()).args,
    samples: { other: ["Oslo", "Oslo, NO"] },
  }),
};

test.for(Object.keys(SETTINGS))(
  "%s never crashes, hangs, fails inside or shows a secret",
  { timeout: numRuns * 4000 },
  async (server) => {
    const { args, env, samples } = await SETTINGS[server]();
    const host = await launch(server, { args: [...args, "--timeout", "2"], env });
    const { client } = host;
    const outcomes = new Set();
    const holds = async (what, schema, send) => {
      const attempt = async (args) => {
        const reply = await send(args).catch((error) => ({
          _meta: { error: error.data ?? { code: `${error}` } },
        }));
        const { code = "ok", message } = reply._meta?.error ?? {};
        outcomes.add(code);
        const story = `${what} ${JSON.stringify(args).slice(0, 1000)}: ${message}`;
        expect(code, story).toMatch(/^(?!internal)[a-z_]+$/);
        expect(JSON.stringify(reply), story).not.toContain(SECRET);
      };
      // Many at once, which tries their interplay too, and spares waiting out each provider's pace.
      const all = fc.sample(argumentsFor(schema, samples), { numRuns, seed });
      while (all.length > 0) await Promise.all(all.splice(0, AT_ONCE).map(attempt));
    };

    for (const { name, inputSchema } of (await client.listTools()).tools) {
      await holds(name, inputSchema, (args) => client.callTool({ name, arguments: args }));
    }
    for (const { name, arguments: fields } of (await client.listPrompts()).prompts) {
      const properties = Object.fromEntries(fields.map(({ name }) => [name, {}]));
      const asText = (args) =>
        Object.fromEntries(Object.entries(args).filter(([, value]) => typeof value === "string"));
      await holds(name, { type: "object", properties }, (args) =>
        client.getPrompt({ name, arguments: asText(args) }),
      );
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(["ok", "invalid_arguments"]));
    expect(host.stderr).not.toMatch(new RegExp(`"level":"error"|${SECRET}`));
  },
);
