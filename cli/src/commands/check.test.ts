import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchHttp, serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { flawedServer, runCli } from "../testing/cli.fixture.ts";

test("reports each fault once, and calls no tool that may write", async () => {
  const calls = join(tempFolder(), "calls");
  const server = flawedServer("noisy", "lying-hints", "shell", "unannotated");
  const { code, stdout } = await runCli(["check", ...server], { env: { CALL_LOG: calls } });
  expect(code).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "flawed 1.0.0, protocol 2026-07-28 and 2025-11-25
    5 tools, about 174 tokens; called 1 read-only tool

    error stdout-noise: This is no JSON-RPC message. Write logs to stderr.
      Server started!

    error annotations: Its name says that it destroys, and its hints deny it. Correct them.
      delete_all

    warning annotations: With no readOnlyHint, hosts must assume that it writes. Set it.
      plain

    error unsafe-tools: It seems to run any command or code, yet is marked read-only. Correct that.
      run_command

    Failed: 3 errors, 1 warning.
    "
  `);
  expect(new Set(readFileSync(calls, "utf8").trim().split("\n"))).toEqual(
    new Set(["echo", "mcp_cli_check_no_such_tool"]),
  );
});

test("a warning fails only with --strict", async () => {
  expect((await runCli(["check", ...flawedServer("legacy-only")])).code).toBe(0);
  expect((await runCli(["check", "--strict", ...flawedServer("legacy-only")])).code).toBe(1);
});

test("a program that is no server fails with what it printed", async () => {
  expect(
    await runCli(["check", "--", process.execPath, "-e", "console.error('Oops.')"]),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Oops\..+neither era.+exited \(0\)/s),
  });
});

test("an endpoint is open only if it serves a client with no token", async () => {
  const env = { MCP_AUTH_TOKEN: "a-token-of-sufficient-length-0123456789" };
  const rulesAt = async ({ url }) => {
    const { stdout } = await runCli(["check", "--json", "--url", url], { env });
    return JSON.parse(stdout).findings.map(({ rule }) => rule);
  };
  expect(await rulesAt(await launchHttp("weather", ["--offline"], env))).toEqual([]);
  expect(await rulesAt(await launchHttp("weather", ["--offline"]))).toEqual(["open-endpoint"]);
});

test("a baseline lets a server grow, and is not saved over by one that breaks it", async () => {
  const file = join(tempFolder(), "contract.json");
  await runCli(["check", "--save", file, ...flawedServer()]);
  // PowerShell saves a redirected file as UTF-16.
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8")}`, "utf16le");
  const check = (...flaws) =>
    runCli(["check", "--json", "--baseline", file, "--save", file, ...flawedServer(...flaws)]);
  expect((await check("undescribed")).code).toBe(0);
  const saved = readFileSync(file, "utf8");

  const { code, stdout } = await check("stricter", "modern-only");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings.filter(({ rule }) => rule === "baseline")).toMatchObject([
    { where: "legacy" },
    { where: "echo.text", message: "The argument is now required." },
    { where: "mystery", message: "The tool is gone." },
  ]);
  expect(readFileSync(file, "utf8")).toBe(saved);
});

test("saves no contract from a list that it could not read in full", async () => {
  const file = join(tempFolder(), "contract.json");
  const { code } = await runCli(["check", "--save", file, ...flawedServer("endless")]);
  expect([code, existsSync(file)]).toEqual([1, false]);
});

test.for([
  ['{"version":2}', "Upgrade mcp-cli"],
  ['{"version":1,"eras":[]}', '"tools" is missing'],
])("refuses the baseline %s", async ([text, message]) => {
  const file = join(tempFolder({ "a.json": text }), "a.json");
  expect(await runCli(["check", "--baseline", file, ...flawedServer()])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("an endpoint that takes its key in the query is not open", async () => {
  let asked = 0;
  const { origin } = await serveLoopback((request) => {
    if (!String(request.url).includes("key=k1")) return { status: 401, json: {} };
    asked += 1;
    const serverInfo = { name: "keyed", version: "1" };
    const result = { protocolVersion: "2025-11-25", capabilities: {}, serverInfo };
    return { json: { jsonrpc: "2.0", id: 1, result } };
  });
  const { stdout } = await runCli(["check", "--json", "--url", `${origin}/mcp?key=k1`]);
  expect(asked).toBeGreaterThan(0);
  expect(JSON.parse(stdout).findings.map(({ rule }) => rule)).not.toContain("open-endpoint");
});
