// The limits of the commands that call a server.
import { join } from "node:path";
import { serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { describe, expect, test } from "vitest";
import { configFlags } from "../../cli/src/chat/chat.fixture.ts";
import { scriptedModel, sse } from "../../cli/src/chat/models/scripted.fixture.ts";
import { flawedServer, runCli } from "../../cli/src/testing/cli.fixture.ts";
import { hurrying, KiB, MiB, paddedJson } from "./support.ts";

const failure = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

test("a message from a process has 64 MiB", async () => {
  const flood = (size) => runCli(["call", "flood", `size=${size}`, ...flawedServer("typed")]);
  expect(await flood(64 * MiB)).toMatchObject(failure("larger than 64 MiB"));
  expect((await flood(64 * MiB - KiB)).stdout).toHaveLength(64 * MiB - KiB + 1);
});

test.for(["body", "event"])("a message over HTTP, as one %s, has 64 MiB", async (form) => {
  const { origin } = await serveLoopback(({ method, body }) => {
    const { id, params } = method === "POST" ? JSON.parse(body) : {};
    if (id === undefined) return { status: method === "POST" ? 202 : 405 };
    const hello = { ...params, serverInfo: params.clientInfo, capabilities: { resources: {} } };
    if (!params.uri) return { json: { jsonrpc: "2.0", id, result: hello } };
    const contents = [{ uri: params.uri, text: "x".repeat(Number(params.uri.slice(2))) }];
    const json = { jsonrpc: "2.0", id, result: { contents } };
    return form === "body" ? { json } : sse(json);
  });
  const read = (size) => runCli(["read", `x:${size}`, "--era", "legacy", "--url", origin]);
  expect(await read(64 * MiB)).toMatchObject(failure("larger than 64 MiB"));
  expect((await read(64 * MiB - KiB)).stdout).toHaveLength(64 * MiB - KiB + 1);
});

test("a list has 64 pages, and 100 in check", async () => {
  const run = (command, pages) =>
    runCli([command, ...flawedServer()], { env: { PAGES: String(pages) } });
  expect((await run("list", 64)).stdout).toContain("Tools (64)");
  expect(await run("list", 65)).toMatchObject(failure("64"));
  expect((await run("check", 100)).stdout).toMatch(/100 tools.*called 25 (?!.*100 pages)/s);
  expect((await run("check", 101)).stdout).toContain("Only the first 100 pages were checked");
});

test("a host's config has 16 MiB", async () => {
  const write = (bytes) => {
    const file = join(tempFolder({ "a.json": paddedJson(bytes, (note) => ({ note })) }), "a.json");
    return runCli(["config", "cursor", "--local", "--write", "--servers", "web", "--file", file]);
  };
  expect(await write(16 * MiB + 1)).toMatchObject(failure("larger than 16 MiB"));
  expect((await write(16 * MiB)).stdout).toContain("web: added");
});

describe("chat", () => {
  const [, command, ...args] = flawedServer("typed");
  const chat = (question, model, servers = {}, options = {}) =>
    runCli(
      ["chat", question, ...configFlags(servers), ...model.flags, "--allow", "flood,hang"],
      options,
    );

  test("a question gets 20 requests, each for 8,192 tokens", async () => {
    const model = await scriptedModel("anthropic", ...Array(21).fill({ calls: [["none", {}]] }));
    expect(await chat("Go", model)).toMatchObject(failure("after 20 steps"));
    expect(model.requests.map(({ body }) => JSON.parse(body).max_tokens)).toEqual(
      Array(20).fill(8192),
    );
  });

  test("a model's reply has 64 MiB", async () => {
    const { origin } = await serveLoopback(() => ({ body: ": waiting\n".repeat(7 * MiB) }));
    const flags = ["--model", "any", "--base-url", origin];
    expect(await chat("Go", { flags })).toMatchObject(failure("over 64 MiB"));
  });

  test("a server has 60 s to start", async () => {
    const mute = { command, args: ["-e", "process.stdin.resume()"] };
    const model = await scriptedModel("openai", { text: "Alone." });
    const { stdout, stderr } = await chat("Go", model, { mute }, { env: hurrying(60_000) });
    expect([stdout, stderr]).toEqual([
      "Alone.\n",
      expect.stringContaining("Going on without mute"),
    ]);
  });

  test("a call has 10 minutes", async () => {
    const model = await scriptedModel("openai", { calls: [["hang", {}]] }, { text: "Sorry." });
    await chat("Go", model, { typed: { command, args } }, { env: hurrying(600_000) });
    expect(model.seen[1].results[0].text).toContain("timed out");
  });

  test("a text is cut at 200,000 characters, and a server outlives a message past 64 MiB", async () => {
    const calls = [64 * MiB, 200_001, 200_000].map((size) => ["flood", { size }]);
    const model = await scriptedModel("openai", { calls }, { text: "Read." });
    await chat("Go", model, { typed: { command, args } });
    expect(model.seen[1].results.map(({ text }) => text.replace(/^x{200000}/, ""))).toEqual([
      expect.stringContaining("larger than 64 MiB"),
      "\n[Cut at 200000 of 200001 characters.]",
      "",
    ]);
  });

  test("a file that it reads itself has 4 MiB", async () => {
    const cwd = tempFolder({ "at.txt": "x".repeat(4 * MiB), "past.txt": "x".repeat(4 * MiB + 1) });
    const model = await scriptedModel("openai", { text: "Read." });
    expect(await chat("@past.txt", model, {}, { cwd })).toMatchObject(failure("up to 4 MiB"));
    expect((await chat("@at.txt", model, {}, { cwd })).stdout).toBe("Read.\n");
  });
});
