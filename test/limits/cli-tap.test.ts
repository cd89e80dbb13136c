// The limits of the tap and of the page that shows its log.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { openPage, serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { CLI, parseLines, runCli, startCli } from "../../cli/src/testing/cli.fixture.ts";
import { asLines, fromClient, logFile } from "../../cli/src/testing/logs.fixture.ts";
import { GiB, KiB, MiB, paddedJson, preloading } from "./support.ts";

/** The server says how many bytes have reached it. */
const COUNT =
  "let n = 0; process.stdin.on('data', (b) => (n += b.length)).on('end', () => console.error(n))";
const lineOf = (bytes) => `${paddedJson(bytes, (text) => ({ text }))}\n`;

/** Sends `lines` through a tap, checks that they all arrive, and returns what the tap said. */
async function tap(log, lines, env = {}) {
  const args = [CLI, "tap", "--log", log, "--", process.execPath, "-e", COUNT];
  const child = spawn(process.execPath, args, { env });
  Readable.from(lines).pipe(child.stdin);
  const [said] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect(said).toContain(`${lines.reduce((sum, line) => sum + line.length, 0)}\n`);
  return said;
}

test("a message is logged whole up to 16 MiB, and forwarded at any size", async () => {
  const log = logFile("");
  await tap(log, [16 * MiB, 16 * MiB + 1, 200 * MiB].map(lineOf));
  expect(parseLines(readFileSync(log, "utf8")).map(({ bytes, flaw }) => [bytes, flaw])).toEqual([
    [16 * MiB, undefined],
    [16 * MiB + 1, "cut"],
    [200 * MiB, "cut"],
  ]);
});

test("logging stops at 1 GiB", async () => {
  const log = logFile("");
  truncateSync(log, GiB - 2 * KiB);
  expect(await tap(log, [lineOf(KiB)])).not.toContain("cannot log");
  expect(await tap(log, [lineOf(KiB)])).toContain("it has reached 1 GiB");
  expect(statSync(log).size).toBeLessThanOrEqual(GiB);
});

test("logging stops when 256 MiB wait for the disk", async () => {
  // The disk takes no write until all the input has come.
  const stalledDisk = preloading(`import { open } from "node:fs/promises";
    const handle = await open(process.execPath);
    const files = Object.getPrototypeOf(handle), { write } = files;
    await handle.close();
    files.write = async function (...args) {
      if (!process.stdin.readableEnded) await new Promise((go) => process.stdin.on("end", go));
      return write.apply(this, args);
    };`);
  const said = (count) => tap(logFile(""), Array(count).fill(lineOf(MiB)), stalledDisk);
  expect(await said(255)).not.toContain("cannot log");
  expect(await said(257)).toContain("the disk does not keep up");
});

test("the values of 100 fields are remembered, up to 4,096 characters", async () => {
  const short = Array.from({ length: 100 }, (_, index) => `value-${index}-end`);
  const values = ["a".repeat(4097), "b".repeat(4096), ...short];
  const log = logFile("");
  await tap(log, [asLines([...values.map((password) => ({ password })), { values }])]);
  const messages = parseLines(readFileSync(log, "utf8")).map(({ message }) => message);
  expect(messages.pop().values.filter((value) => value !== "[redacted]")).toEqual([
    values[0],
    values.at(-1),
  ]);
  expect(messages).toEqual(values.map(() => ({ password: "[redacted]" })));
});

test("tap --url has 1,024 requests in flight", async () => {
  const server = await serveLoopback(() => undefined);
  const { child, output } = startCli(["tap", "--log", logFile(""), "--url", server.origin]);
  child.stdin.write(asLines(Array.from({ length: 1025 }, (_, id) => ({ id, method: "ping" }))));
  await expect.poll(() => server.requests.length).toBe(1024);
  expect(parseLines(output.stdout)).toMatchObject([
    { id: 1024, error: { message: expect.stringContaining("1024 requests") } },
  ]);
});

test.for([
  ["500,000 messages", 500_000, 100],
  ["256 MiB", 255, MiB],
])("a page holds %s", async ([, count, bytes], context) => {
  const line = asLines([fromClient(0, { method: "note", params: { text: "x".repeat(bytes) } })]);
  const log = logFile(line.repeat(count));
  const out = join(tempFolder(), "tap.html");
  expect((await runCli(["view", log, "--html", out])).code).toBe(0);
  appendFileSync(log, line);
  expect((await runCli(["view", log, "--html", `${out}.2`])).stderr).toContain("A page holds");
  // The browser is several processes, whose shared memory is counted in each.
  context.task.meta.capMib = 3072;
  const page = await openPage(context);
  await page.goto(pathToFileURL(out).href, { timeout: 0 });
  expect(await page.locator("header").textContent()).toContain(
    `${count.toLocaleString("en")} messages`,
  );
});
