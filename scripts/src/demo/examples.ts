import { join } from "node:path";
import { ROOT } from "../workspace/index.ts";
import { buildSampleDatabase, SAMPLE_PRICES, serveSamplePage } from "./samples.ts";

export interface Call {
  about: string;
  tool: string;
  args: Record<string, unknown>;
}

/** A server, and the calls that `npm start` makes to it. */
export interface Example {
  server: string;
  /** The arguments that go into the printed host config. */
  args: string[];
  /** Further arguments that only the demonstration needs. */
  demoArgs: string[];
  calls: Call[];
}

export async function createExamples(live: boolean): Promise<Example[]> {
  const page = await serveSamplePage();
  const network = live ? [] : ["--offline"];
  const ifLive = (call: Call): Call[] => (live ? [call] : []);
  const sql =
    "SELECT name, sum(quantity) AS sold FROM sales JOIN products ON products.id = product_id " +
    "GROUP BY name ORDER BY sold DESC";
  return [
    {
      server: "fs",
      args: [`${join(ROOT, "docs")}:ro`],
      demoArgs: [],
      calls: [
        {
          about: "This repository's docs",
          tool: "read_text_file",
          args: { path: "architecture.md", head: 4 },
        },
      ],
    },
    {
      server: "db",
      args: [buildSampleDatabase()],
      demoArgs: [],
      calls: [{ about: "A sample database", tool: "query", args: { sql } }],
    },
    {
      server: "web",
      args: [],
      demoArgs: [...network, "--allow-host", page.host],
      calls: [
        { about: "A sample page, served on loopback", tool: "fetch", args: { url: page.href } },
        ...ifLive({
          about: "A live search",
          tool: "web_search",
          args: { query: "Model Context Protocol", limit: 3 },
        }),
      ],
    },
    {
      server: "stock",
      args: ["--csv-dir", SAMPLE_PRICES],
      demoArgs: network,
      calls: [
        { about: "Sample data, not real prices", tool: "get_quote", args: { symbols: ["SAMPLE"] } },
        ...ifLive({ about: "A live quote", tool: "get_quote", args: { symbols: ["NVDA"] } }),
      ],
    },
  ];
}
