import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { CLI, ourServer, parseLines, runCli, startCli } from "../testing/cli.fixture.ts";
import { logFile } from "../testing/logs.fixture.ts";

const ECHO = "process.stdin.pipe(process.stdout)";
const tapArgs = (log, script) => ["tap", "--log", log, "--", process.execPath, "-e", script];
const newLog = () => join(tempFolder(), "logs", "tap.jsonl");
const readEntries = (log) => parseLines(readFileSync(log, "utf8"));
const sent = (log) => readEntries(log).filter(({ direction }) => direction === "client-to-server");

function spawnTap(log, script) {
  const child = spawn(process.execPath, [CLI, ...tapArgs(log, script)]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test.for(["sdk-v1", "2026-07-28"])(
  "the %s client works through it, and is logged",
  async (client) => {
    const log = newLog();
    const folder = tempFolder({ "a.txt": "Hello." });
    const args = [CLI, "tap", "--log", log, ...ourServer("fs", folder)];
    const host = await connect({ command: process.execPath, args }, { client });
    expect((await host.call("read_text_file", { path: "a.txt" })).text).toBe("Hello.");
    await expect.poll(() => existsSync(log) && readFileSync(log, "utf8")).toContain("Hello.");
    expect(readEntries(log).slice(-2)).toMatchObject([
      { version: 1, direction: "client-to-server", message: { method: "tools/call" } },
      { time: expect.stringMatching(/^\d{4}-.*Z$/), direction: "server-to-client" },
    ]);
    expect(statSync(log).mode & 0o777).toBe(0o600);
  },
);

test("forwards any bytes unchanged, and logs each line whatever it holds", async () => {
  const log = newLog();
  const huge = `{"id":7,"text":"${"word ".repeat(3_500_000)}"}`;
  const chunks = [
    '{ "id": 12345678901234567890 }\r\n\n{"a":',
    `"é"}\nnot json\n${"[".repeat(50_000)}${"]".repeat(50_000)}\n${huge}\n`,
    ...fc.sample(fc.uint8Array({ maxLength: 200, size: "max" }), { seed: 1, numRuns: 100 }),
    "\nno end",
  ].map((chunk) => Buffer.from(chunk));
  const child = spawnTap(log, ECHO);
  const output = buffer(child.stdout);
  const closed = once(child, "close");
  for (const chunk of chunks) child.stdin.write(chunk);
  child.stdin.end();
  expect((await output).equals(Buffer.concat(chunks))).toBe(true);
  await closed;

  expect(readFileSync(log, "utf8")).toContain('"message":{ "id": 12345678901234567890 }}');
  expect(sent(log).slice(1, 5)).toMatchObject([
    { bytes: 10, message: { a: "é" } },
    { flaw: "malformed", message: "not json" },
    { flaw: "cut", bytes: 100_000 },
    { flaw: "cut", bytes: huge.length },
  ]);
  expect(sent(log).at(-1).message).toBe("no end");
});

test("masks secrets in the log alone, and makes an existing log private", async () => {
  const log = logFile('{"half":');
  chmodSync(log, 0o644);
  const input = '{"password":"hunter2","text":"k-12345"}\nbroken k-12345 "token": "abc\n';
  const { stdout } = await runCli(tapArgs(log, ECHO), { input, env: { BRAVE_API_KEY: "k-12345" } });
  expect(stdout).toBe(input);
  expect(readFileSync(log, "utf8")).toMatch(/^\{"half":\n(\{"version":1,.*\n){4}$/);
  expect(readFileSync(log, "utf8")).not.toMatch(/hunter2|k-12345|abc"/);
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test.for(["/dev/null", join(CLI, "tap.jsonl")])(
  "keeps forwarding if it cannot log to %s",
  async (log) => {
    expect(await runCli(tapArgs(log, ECHO), { input: "{}\n" })).toMatchObject({
      code: 0,
      stdout: "{}\n",
      stderr: expect.stringContaining("Messages are still forwarded."),
    });
  },
);

test("passes on stderr and the exit code while stdin is still open", async () => {
  const { finished } = startCli(tapArgs(newLog(), "console.error('Bye.'); process.exit(7)"));
  expect(await finished).toMatchObject({ code: 7, stdout: "", stderr: "Bye.\n" });
});

test.for([
  ["process.on('SIGTERM', () => process.exit(9));", { code: 9 }],
  ["", { signal: "SIGTERM" }],
])("forwards a signal, and ends as the server %j does", async ([handler, exitStatus]) => {
  const log = newLog();
  const { child, output, finished } = startCli(tapArgs(log, `${handler} ${ECHO}`));
  child.stdin.write("{}\n");
  await expect.poll(() => output.stdout).toBe("{}\n");
  child.kill("SIGTERM");
  expect(await finished).toMatchObject(exitStatus);
  expect(readEntries(log)).toHaveLength(2);
});

test("holds the server back while the host does not read, and loses nothing", async () => {
  const size = 8_000_000;
  const flood = `console.error("begun"); process.stdout.write("x".repeat(${size}), () => console.error("done"))`;
  const child = spawnTap(newLog(), flood);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  await expect.poll(() => stderr).toContain("begun");
  await sleep(500);
  expect(stderr).not.toContain("done");
  expect((await buffer(child.stdout)).length).toBe(size);
});

test("ends with the server even if a process that it left holds the pipes", async () => {
  const orphan = `child_process.spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { stdio: "inherit" })`;
  const { stdout, code } = await runCli(
    tapArgs(newLog(), `console.log(${orphan}.pid); process.exit(4)`),
  );
  process.kill(Number(stdout));
  expect(code).toBe(4);
});

test("masks the first value of a member that is written twice", async () => {
  const log = newLog();
  await runCli(tapArgs(log, ECHO), { input: '{"a":{"password":"hunter2"},"a":1}\n' });
  expect(readFileSync(log, "utf8")).not.toContain("hunter2");
  expect(sent(log)).toMatchObject([{ message: { a: 1 } }]);
});

test("does not log into its own stdout", () => {
  const log = join(tempFolder(), "out");
  const file = openSync(log, "w");
  spawnSync(process.execPath, [CLI, ...tapArgs(log, ECHO)], {
    input: "{}\n",
    stdio: ["pipe", file],
  });
  closeSync(file);
  expect(readFileSync(log, "utf8")).toBe("{}\n");
});
