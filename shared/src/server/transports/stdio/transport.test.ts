import { existsSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startFixture, startRaw } from "../../../testing/fixtures/start.fixture.ts";
import { envelope, tempFolder } from "../../../testing/index.ts";
import { LineSplitter } from "../../../util/line-splitter.ts";
import { StdioTransport } from "./transport.ts";

const MiB = 1024 * 1024;
const call = (name, args) => ({
  method: "tools/call",
  params: { name, arguments: args, _meta: envelope() },
});
const textOf = (reply) => reply.result.content[0].text;

test("answers each bad line, and carries on", async () => {
  const raw = startRaw();
  for (const [line, code, id] of [
    ['{"jsonrpc": "2.0", "id": 1', -32700],
    [Buffer.from('"caf\xe9"', "latin1"), -32700],
    ["42", -32600],
    ['[{"jsonrpc":"2.0","id":2,"method":"ping"}]', -32600],
    ['{"id":"x","method":"ping"}', -32600, "x"],
    ['{"jsonrpc":"2.0","id":3,"method":"ping","params":7}', -32600, 3],
    ['{"jsonrpc":"2.0","id":4,"method":"no/such"}', -32601, 4],
  ]) {
    raw.write(line);
    raw.write("\n");
    const reply = await raw.receive();
    expect([reply.error.code, reply.id], String(line)).toEqual([code, id]);
  }
  raw.write('\r\n\n\uFEFF{"jsonrpc":"2.0","id":5,"method":"ping"}\r\n');
  expect(await raw.receive()).toEqual({ jsonrpc: "2.0", id: 5, result: {} });
});

test("serves a 40 MiB message, refuses a larger one by its id, and carries on", async () => {
  const raw = startRaw();
  raw.send({ id: 1, ...call("length", { text: "x".repeat(40 * MiB) }) });
  expect(textOf(await raw.receive())).toBe(String(40 * MiB));

  const huge = call("length", { id: 99, text: "x".repeat(65 * MiB) });
  raw.send({ id: "first", ...huge });
  raw.write(`${JSON.stringify({ ...huge, jsonrpc: "2.0", id: 7 })}\n`);
  for (const id of ["first", 7]) {
    expect(await raw.receive()).toMatchObject({
      id,
      error: { message: expect.stringContaining("64 MiB"), data: { code: "too_large" } },
    });
  }
  raw.send({ id: 8, ...call("length", { text: "abc" }) });
  expect(textOf(await raw.receive())).toBe("3");
});

test("survives arguments nested 100,000 deep", async () => {
  const raw = startRaw();
  const line = JSON.stringify({ jsonrpc: "2.0", id: 1, ...call("echo", { tags: "DEEP" }) });
  raw.write(`${line.replace('"DEEP"', "[".repeat(100_000) + "]".repeat(100_000))}\n`);
  expect((await raw.receive()).result._meta.error.code).toBe("invalid_arguments");
});

test("finds the same lines however the bytes are split", () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "é", "😀", "\r"), maxLength: 12 }));
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 9 }), (sent, size) => {
      const bytes = Buffer.from(sent.map((line) => `${line}\n`).join(""));
      const splitter = new LineSplitter(20);
      const found = [];
      for (let at = 0; at < bytes.length; at += size) {
        found.push(...splitter.push(bytes.subarray(at, at + size)));
      }
      expect(found.map((line) => line.bytes?.toString())).toEqual(
        sent.map((line) => (Buffer.byteLength(line) > 20 ? undefined : line)),
      );
    }),
    { seed: 20260101 },
  );
});

test("keeps stray output and rejections away from the protocol", async () => {
  const host = await startFixture({ client: "sdk-v1" });
  expect((await host.call("noisy")).text).toBe("done");
  await expect.poll(() => host.stderr).toMatch(/stray line.*stray rejection/s);
  expect((await host.call("length", { text: "up" })).text).toBe("2");
});

describe("a host that stops reading", () => {
  const call = (id, name, args) => ({
    id,
    method: "tools/call",
    params: { name, arguments: args },
  });

  test("is no longer read from, and later gets every reply", async () => {
    const raw = startRaw();
    await raw.initialize("2025-11-25");
    raw.process.stdout.pause();
    const text = "x".repeat(30_000);
    const ids = Array.from({ length: 600 }, (_, index) => `call ${index}`);
    for (const id of ids) raw.send(call(id, "echo", { text }));
    // The server reads until about 8 MiB of replies wait, and then leaves the rest in the pipe.
    await sleep(3000);
    expect(raw.process.stdin.writableLength).toBeGreaterThan(0);
    raw.process.stdout.resume();
    const answered = [];
    for (const _ of ids) {
      const { id, result } = await raw.receive();
      if (result.structuredContent.text === text) answered.push(id);
    }
    expect(answered.sort()).toEqual(ids.sort());
  });

  test("gets an error in place of a large result once 128 MiB wait", async () => {
    const input = new PassThrough();
    const output = new PassThrough();
    const transport = new StdioTransport(input, output);
    const reply = (id, size) =>
      transport.send({ jsonrpc: "2.0", id, result: { text: "x".repeat(size) } });
    void Promise.all([reply(1, 129 * 1024 ** 2), reply(2, 200_000), reply(3, 10)]);
    output.end();
    const lines = (await readText(output)).trimEnd().split("\n");
    expect(lines.slice(1).map((line) => JSON.parse(line))).toMatchObject([
      {
        id: 2,
        error: { message: expect.stringContaining("The call ran, but its result was dropped") },
      },
      { id: 3, result: { text: "x".repeat(10) } },
    ]);
  });
});

describe("shutdown", () => {
  test("answers what is in flight when stdin closes, cleans up and exits", async () => {
    const farewell = join(tempFolder(), "farewell");
    const raw = startRaw("--farewell", farewell);
    raw.send({ id: 1, ...call("wait", { ms: 500 }) });
    raw.process.stdin.end(
      JSON.stringify({ jsonrpc: "2.0", id: 2, ...call("wait", { ms: 600_000 }) }),
    );
    expect(textOf(await raw.receive())).toBe("waited");
    expect(textOf(await raw.receive())).toContain("The server shut down during the call.");
    expect(await raw.exited).toBe(0);
    expect(existsSync(farewell)).toBe(true);
  });

  test("a write that it cuts off has an unknown outcome, and is not retryable", async () => {
    const raw = startRaw();
    raw.send({ id: 1, ...call("store", { text: "slowly" }) });
    raw.process.stdin.end();
    expect((await raw.receive()).result._meta.error).toMatchObject({
      message: expect.stringContaining("The outcome is unknown"),
      retryable: false,
    });
  });

  test.for(["SIGINT", "SIGTERM", "SIGHUP"])(
    "stops its calls and cleans up on %s",
    async (signal) => {
      const farewell = join(tempFolder(), "farewell");
      const raw = startRaw("--farewell", farewell);
      raw.send({ id: "slow", ...call("wait", { ms: 600_000 }) });
      await raw.request("tools/list", { _meta: envelope() });
      raw.process.kill(signal);
      expect(await raw.receive()).toMatchObject({ id: "slow", result: { isError: true } });
      expect(await raw.exited).toBe(0);
      expect(existsSync(farewell)).toBe(true);
    },
  );

  test("ends a call that waits for the user", async () => {
    const raw = startRaw();
    await raw.initialize("2025-11-25", { elicitation: {} });
    const question = await raw.request("tools/call", { name: "remove", arguments: { name: "a" } });
    expect(question.method).toBe("elicitation/create");
    raw.process.stdin.end();
    expect((await raw.receive()).result._meta.error.code).toBe("unsupported");
    expect(await raw.exited).toBe(0);
  });

  test("exits when the host stops reading", async () => {
    const raw = startRaw();
    raw.process.stdout.destroy();
    raw.send({ id: 1, method: "ping" });
    expect(await raw.exited).toBe(0);
  });
});
