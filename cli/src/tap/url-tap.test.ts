import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, envelope, launchHttp, serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { CLI, parseLines, runCli, startCli } from "../testing/cli.fixture.ts";
import { asLines } from "../testing/logs.fixture.ts";

const env = { MCP_AUTH_TOKEN: "a-token-of-sufficient-length-0123456789" };
const tapArgs = (url, log = join(tempFolder(), "tap.jsonl")) => ["tap", "--log", log, "--url", url];
const lines = (...messages) => asLines(messages.map((message) => ({ jsonrpc: "2.0", ...message })));
const EVENTS = { "content-type": "text/event-stream" };

test.for(["sdk-v1", "2026-07-28"])(
  "the %s client reaches an HTTP server through it",
  async (client) => {
    const folder = tempFolder({ "a.txt": `The token is ${env.MCP_AUTH_TOKEN}` });
    const { url } = await launchHttp("fs", [folder], env);
    const log = join(tempFolder(), "tap.jsonl");
    const args = [CLI, ...tapArgs(url, log)];
    const host = await connect({ command: process.execPath, args, env }, { client });
    expect((await host.call("read_text_file", { path: "a.txt" })).text).toContain(
      env.MCP_AUTH_TOKEN,
    );
    await expect.poll(() => readFileSync(log, "utf8")).toContain("The token is [redacted]");
  },
);

test("keeps a legacy server's session, relays its stream, and ends the session", async () => {
  const server = await serveLoopback(({ method, body }, response) => {
    if (method === "GET") {
      return void response
        .writeHead(200, EVENTS)
        .write('id: 1\ndata:\n\ndata: {"method":\ndata: "news"}\n\n');
    }
    if (!body.includes('"initialize"')) return { status: 202 };
    const json = { jsonrpc: "2.0", id: 1, result: { protocolVersion: "2025-06-18" } };
    return { headers: { "mcp-session-id": "s1" }, json };
  });
  const { child, output, finished } = startCli(tapArgs(server.origin));
  child.stdin.write(
    lines({ id: 1, method: "initialize" }, { method: "notifications/initialized" }),
  );
  await expect.poll(() => output.stdout).toContain('{"method": "news"}\n');
  child.stdin.end("not  json");
  expect((await finished).code).toBe(0);
  const session = { "mcp-session-id": "s1", "mcp-protocol-version": "2025-06-18" };
  expect(server.requests.slice(1)).toMatchObject([
    { method: "POST", headers: session },
    { method: "GET", headers: session },
    { method: "POST", body: "not  json" },
    { method: "DELETE", headers: session },
  ]);
});

test("mirrors a modern call in its headers, and cancels it by closing the connection", async () => {
  const closed = [];
  const inputSchema = { properties: { city: { type: "string", "x-mcp-header": "City" } } };
  const server = await serveLoopback(({ body }, response) => {
    if (body.includes("tools/list")) {
      return { json: { jsonrpc: "2.0", id: 1, result: { tools: [{ name: "go", inputSchema }] } } };
    }
    closed.push(once(response, "close"));
    return undefined;
  });
  const { child, output, finished } = startCli(tapArgs(server.origin));
  child.stdin.write(lines({ id: 1, method: "tools/list", params: { _meta: envelope() } }));
  await expect.poll(() => output.stdout).toContain("tools");
  const params = { name: "go", arguments: { city: "Malmö" }, _meta: envelope() };
  child.stdin.write(lines({ id: 2, method: "tools/call", params }));
  await expect.poll(() => closed).toHaveLength(1);
  expect(server.requests[1].headers).toMatchObject({
    "mcp-method": "tools/call",
    "mcp-name": "go",
    "mcp-param-city": "=?base64?TWFsbcO2?=",
  });
  child.stdin.write(lines({ method: "notifications/cancelled", params: { requestId: 2 } }));
  await closed[0];
  child.stdin.end();
  expect(parseLines((await finished).stdout)).toHaveLength(1);
});

test("a request that HTTP leaves unanswered gets an error that says why", async () => {
  const replies = [
    { status: 401 },
    { status: 502, body: "<html>Bad gateway</html>" },
    { status: 307, headers: { location: "/elsewhere" } },
    { headers: EVENTS, body: "" },
  ];
  const server = await serveLoopback(({ body }) => replies[JSON.parse(body).id]);
  const input = lines(...replies.map((_, id) => ({ id, method: "ping" })));
  const answers = parseLines((await runCli(tapArgs(server.origin), { input })).stdout);
  expect(answers.sort((a, b) => a.id - b.id).map(({ error }) => error.message)).toEqual(
    ["MCP_AUTH_TOKEN", "HTTP 502", "HTTP 307", "no reply"].map((text) =>
      expect.stringContaining(text),
    ),
  );
});
