// What `npm start` runs once it has installed and built.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { connect, serveLoopback } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/src/workspace/index.ts";
import { NVDA_CHART } from "./support/scenarios.ts";

const tour = (args, env) =>
  promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/src/demo/main.ts", ...args], {
    cwd: ROOT,
    env,
  });

/** Keeps the "live" calls on loopback. */
const providersAt = ({ origin }) => ({
  MCP_WEB_OFFLINE: "1",
  MCP_WEB_PROVIDER_URL: `wikipedia=${origin}`,
  MCP_STOCK_OFFLINE: "1",
  MCP_STOCK_PROVIDER_URL: `yahoo=${origin}`,
});

test("makes a real call on each server, and prints a config that works from any folder", async () => {
  const { stdout } = await tour([], {});
  for (const part of [
    "# Architecture",
    "| Mug | 12 |",
    "green tea bitter",
    "Sample data, not real prices",
    "105.3",
  ]) {
    expect(stdout).toContain(part);
  }

  const { mcpServers } = JSON.parse(/^\{$.*^\}$/ms.exec(stdout)[0]);
  expect(Object.keys(mcpServers)).toEqual(["fs", "db", "web", "stock"]);
  const start = (name) =>
    connect({ ...mcpServers[name], cwd: "/", env: { PATH: "" } }, { client: "sdk-v1" });
  expect((await (await start("fs")).call("list_directory", { path: "." })).text).toContain(
    "architecture.md",
  );
  expect((await (await start("db")).call("list_tables")).text).toContain("products");
  expect(await (await start("web")).read("web://providers")).toContain("duckduckgo");
  expect(
    (await (await start("stock")).call("get_history", { symbol: "SAMPLE" })).data.bars,
  ).toHaveLength(10);
});

test("--live adds a search and a quote", async () => {
  const search = { query: { search: [{ title: "Found on loopback", snippet: "A protocol." }] } };
  const providers = await serveLoopback(({ url }) => ({
    json: url.pathname.includes("NVDA") ? NVDA_CHART : search,
  }));
  const { stdout } = await tour(["--live"], providersAt(providers));
  expect(stdout).toContain("Found on loopback");
  expect(stdout).toMatch(/NVDA.*102\.5 USD/);
});

test("a live call that fails is shown, and fails the tour", async () => {
  const providers = await serveLoopback(() => ({ status: 429 }));
  await expect(tour(["--live"], providersAt(providers))).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/get_quote failed: rate_limited.*"mcpServers"/s),
  });
});
