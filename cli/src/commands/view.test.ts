import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { parseLines, runCli, startCli } from "../testing/cli.fixture.ts";
import { asLines, fromClient, fromServer, logFile } from "../testing/logs.fixture.ts";

const env = { TZ: "UTC" };
const textResult = (text, isError = false) => ({ content: [{ type: "text", text }], isError });
const ENTRIES = [
  fromClient(0, { id: 1, method: "tools/list" }),
  fromServer(4, { id: 1, result: { tools: [{ name: "add" }, { name: "nap" }] } }),
  fromClient(10, { id: 2, method: "tools/call", params: { name: "nap" } }),
  fromClient(11, { id: "2", method: "tools/call", params: { name: "add", arguments: { a: 1 } } }),
  fromServer(12, { id: 2, method: "ping" }),
  fromServer(15, { id: "2", result: textResult("b is\n\x1b[31mmissing", true) }),
  fromServer(16, "Listening...", { flaw: "malformed" }),
  fromServer(20, { id: 2, result: {} }, { connection: "b2" }),
  fromServer(2510, { id: 2, result: textResult("Rested.") }),
  fromClient(2600, { id: 3, method: "resources/read", params: { uri: "note://a" } }),
  fromClient(2700, { method: "notifications/cancelled", params: { requestId: 3 } }),
];

test("matches replies by id, side and connection, and lists what got none", async () => {
  expect((await runCli(["view", logFile(ENTRIES)], { env })).stdout).toMatchInlineSnapshot(`
    "→ client to server, ← server to client

    Connection a1 on Mon Mar 02 2026
    09:30:00.000 → tools/list #1                    46 bytes
                   The client fetches the tools, whose descriptions the host shows to the model.
    09:30:00.004 ← tools/list #1                    75 bytes    4 ms  2 listed: add, nap
    09:30:00.010 → tools/call #2                    70 bytes          nap
                   The client runs a tool, usually because the model asked for it.
    09:30:00.011 → tools/call #"2"                  92 bytes          add {"a":1}
    09:30:00.012 ← ping #2                          40 bytes
                   One side checks that the other is still there.
    09:30:00.015 ← tools/call #"2"                 113 bytes    4 ms  error: b is \\u001b[31mmissing
    09:30:00.016 ← (malformed)                      14 bytes          Listening...

    Connection b2 on Mon Mar 02 2026
    09:30:00.020 ← (no request) #2                  36 bytes          {}

    Connection a1 on Mon Mar 02 2026
    09:30:02.510 ← tools/call #2                    96 bytes   2.5 s  Rested.
    09:30:02.600 → resources/read #3                78 bytes          note://a
                   The client reads one resource.
    09:30:02.700 → notifications/cancelled          77 bytes          {"requestId":3}
                   The sender no longer wants the reply to a request.

    11 messages, 2 errors, 2 unanswered
    09:30:00.012 ← ping #2                          40 bytes          unanswered:
    09:30:02.600 → resources/read #3                78 bytes          cancelled: note://a
    "
  `);
});

test("--json pairs the members of a batch, and a reply that was too large to log", async () => {
  const log = logFile([
    { ...fromClient(0, {}), message: [1, 2].map((id) => ({ id, method: "ping" })) },
    fromServer(9, '{"jsonrpc":"2.0","id":2,"result":{"text":"', { flaw: "cut", bytes: 2e7 }),
  ]);
  expect(parseLines((await runCli(["view", "--json", log])).stdout)).toMatchObject([
    { number: 1, id: 1, kind: "request" },
    { number: 2, id: 2, kind: "request" },
    { kind: "result", method: "ping", partner: 2, durationMs: 9, bytes: 2e7 },
  ]);
});

test("reads a log that an editor has saved, and names a damaged line", async () => {
  const [first, second] = ENTRIES.map((entry) => JSON.stringify(entry));
  const log = logFile(`\ufeff${first}\r\n\r\n{"time":"20\r\n${second}`);
  expect(await runCli(["view", log])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 messages, 0 errors, 0 unanswered"),
    stderr: "warning: left out what is not a log entry, on line 3.\n",
  });
});

test.for([
  ["is not a tap's log", "a,b\n1,2\n"],
  ["Upgrade mcp-cli", asLines([{ ...ENTRIES[0], version: 2 }])],
  ["UTF-16", Buffer.from(`\ufeff${asLines(ENTRIES)}`, "utf16le")],
])("refuses a file with %j", async ([message, content]) => {
  expect(await runCli(["view", logFile(content)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test("--html does not overwrite the log", async () => {
  const log = logFile(ENTRIES);
  expect((await runCli(["view", log, "--html", log])).code).toBe(2);
  expect(readFileSync(log, "utf8")).toBe(asLines(ENTRIES));
});

test("--follow waits for the file and for whole lines, and survives its being emptied", async () => {
  const log = join(tempFolder(), "tap.jsonl");
  const { child, output, finished } = startCli(["view", "--follow", log]);
  await expect.poll(() => output.stderr).toContain("Waiting");
  const text = asLines(ENTRIES.slice(0, 2));
  writeFileSync(log, text.slice(0, -20));
  await expect.poll(() => output.stdout).toContain("tools/list");
  appendFileSync(log, text.slice(-20));
  await expect.poll(() => output.stdout).toContain("2 listed: add, nap");
  writeFileSync(log, asLines([ENTRIES[2]]));
  await expect.poll(() => output.stdout).toContain("tools/call");
  child.kill("SIGINT");
  expect(await finished).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("3 messages, 0 errors, 1 unanswered"),
  });
});
