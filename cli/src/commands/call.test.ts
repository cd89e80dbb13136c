import { existsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { flawedServer, ourServer, runCli, startCliOnTerminal } from "../testing/cli.fixture.ts";

const call = (...words) => runCli(["call", ...words, ...flawedServer("typed")]);

test("types each argument by the schema", async () => {
  const words = ["text=5=5", "size=5", "dryRun=false", "tags=1", "tags=b", "--args", '{"x":[1]}'];
  const { code, stdout } = await call("mirror", ...words);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    text: "5=5",
    size: 5,
    dryRun: false,
    tags: ["1", "b"],
    x: [1],
  });
});

test.for([
  [["size=five"], "must be of type integer"],
  [["dry_run=true"], 'did you mean "dryRun"'],
  [["size=1", "size=2"], "given twice"],
])("refuses %j before calling", async ([words, message]) => {
  expect(await call("mirror", ...words)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a failed call has exit code 1, and with --json its error is on stdout", async () => {
  const server = ourServer("fs", tempFolder());
  const failed = await runCli(["call", "read_text_file", "path=gone.txt", "--json", ...server]);
  expect([failed.code, JSON.parse(failed.stdout)._meta.error.code]).toEqual([1, "not_found"]);
  const unknown = await call("nothing", "--json");
  expect([unknown.code, JSON.parse(unknown.stdout).error.code]).toEqual([1, -32602]);
});

test("shows progress on stderr, and escapes terminal control characters", async () => {
  expect(await call("slow")).toMatchObject({ stdout: "{}\n", stderr: "[25%] Warm\n" });
  expect((await call("shout")).stdout).toBe("\\u001b]0;title\\u0007\\u001b[2Jplain\\u202e\n");
});

test("explains a crash and a hang", async () => {
  expect(await call("crash")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Out of cheese."),
  });
  expect((await call("hang", "--timeout", "3")).stderr).toContain("silent for 3 s");
});

test("a crash is noticed though a process that the server left behind holds its pipes", async () => {
  const { code, stderr } = await runCli([
    "call",
    "crash",
    "--timeout",
    "600",
    ...flawedServer("typed", "leaves-a-child"),
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("Out of cheese.")]);
});

function deletion() {
  const folder = tempFolder({ old: "" });
  // The server asks before it deletes a file that is too large to keep for an undo.
  truncateSync(join(folder, "old"), 300 * 2 ** 20);
  const changes = `changes=${JSON.stringify([{ op: "delete", path: join(folder, "old") }])}`;
  return {
    args: (...more) => ["call", "apply_changes", changes, ...more, ...ourServer("fs", folder)],
    isDone: () => !existsSync(join(folder, "old")),
  };
}

test.for([
  ["modern", "y", 0],
  ["legacy", "y", 0],
  ["modern", "", 1],
])(
  "in the %s era, the answer %j at the terminal gives exit code %i",
  async ([era, typed, code], context) => {
    const { args, isDone } = deletion();
    const { child, output, finished } = startCliOnTerminal(context, args("--era", era));
    await expect.poll(() => output.stdout).toContain("[y/N]");
    expect(isDone()).toBe(false);
    child.stdin.write(`${typed}\n`);
    expect([(await finished).code, isDone()]).toEqual([code, code === 0]);
  },
);

test("with no terminal, a piped yes confirms nothing", async () => {
  const { args, isDone } = deletion();
  expect((await runCli(args(), { input: "y\n" })).stderr).toContain("confirmation_required");
  expect(isDone()).toBe(false);
});
