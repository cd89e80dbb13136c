import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { describe, expect, test } from "vitest";
import { runCli } from "../testing/cli.fixture.ts";
import { configFlags, converse, entry, relay } from "./chat.fixture.ts";
import { scriptedModel } from "./models/scripted.fixture.ts";

test("without a terminal only allowed tools run, and every failure goes back to the model", async () => {
  const folder = tempFolder({ "a.txt": "alpha" });
  const calls = [
    ["read_text_file", { path: "a.txt" }],
    ["read_text_file", { path: "gone.txt" }],
    ["write_file", { path: "b.txt", content: "b" }],
    ["read_txt_file", {}],
    ["read_text_file", '{"path": '],
  ];
  const model = await scriptedModel("anthropic", { calls }, { text: "Done.\x1b[2J" });
  const spy = {
    command: process.execPath,
    args: ["-e", "console.error('key:', process.env.ANTHROPIC_API_KEY)"],
  };
  const config = configFlags({ spy, typo: { comand: "x" }, fs: entry("fs", folder) });

  const { code, stdout, stderr } = await runCli(
    ["chat", ...config, ...model.flags, "--allow", "fs__read_text_file"],
    {
      input: "Read it\n",
      env: { ANTHROPIC_API_KEY: "the-model-key" },
    },
  );
  expect(model.seen[1].results.map(({ isError, text }) => [isError, text])).toEqual([
    [false, expect.stringContaining("alpha")],
    [true, expect.stringContaining("not_found")],
    [true, expect.stringContaining("denied")],
    [true, expect.stringContaining("The nearest is read_text_file")],
    [true, expect.stringContaining("not a JSON object")],
  ]);
  expect(existsSync(join(folder, "b.txt"))).toBe(false);
  expect(model.requests[0].headers["x-api-key"]).toBe("the-model-key");
  expect(stderr).toMatch(/Going on without spy\..*\nkey: undefined/);
  expect(stderr).toContain('Going on without typo. In its entry, "command" is missing');
  expect(stderr).toContain("--allow write_file");
  expect([code, stdout]).toEqual([0, "Done.\\u001b[2J\n"]);
});

test("stops at the step limit, and runs nothing of a reply that was cut short", async () => {
  const again = { calls: [["nothing", {}]] };
  const looping = await scriptedModel("openai", again, again, again);
  const looped = await runCli([
    "chat",
    "Go",
    ...configFlags({}),
    ...looping.flags,
    "--max-steps",
    "2",
  ]);
  expect([looped.code, looping.seen.length]).toEqual([1, 2]);
  expect(looped.stderr).toContain("--max-steps");

  const cut = await scriptedModel("openai", { ...again, isCut: true });
  const { code, stderr } = await runCli(["chat", "Go", ...configFlags({}), ...cut.flags]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*cut short/)]);
});

test("a file that the server refuses is not attached, and nothing is sent", async () => {
  const cwd = tempFolder({ "keys.env": "SECRET=1" });
  const model = await scriptedModel("openai");
  const config = configFlags({ fs: entry("fs", cwd, "--deny", "*.env") });
  const { code, stderr } = await runCli(["chat", "See @keys.env", ...config, ...model.flags], {
    cwd,
  });
  expect([code, model.seen]).toEqual([1, []]);
  expect(stderr).toContain("Could not attach @keys.env");
});

describe("a server's question", () => {
  const calls = [
    ["execute", { sql: "CREATE TABLE t (a); INSERT INTO t VALUES (1)" }],
    ["execute", { sql: "DROP TABLE t", confirm: true }],
  ];

  test("is put to the user, even for a tool that may always run", async (context) => {
    const model = await scriptedModel("openai", { calls }, relay);
    const { stdout } = await converse(
      context,
      ["Go", ...configFlags({ db: entry("db") }), ...model.flags],
      [
        ["Run it?", "always"],
        ["Go ahead?", "y"],
      ],
    );
    expect(stdout.match(/Run it\?/g)).toHaveLength(1);
    expect(stdout).toMatch(/db asks:.*DROP TABLE t.*So: Committed/s);
  });

  test("is declined without a terminal, though the model confirms", async () => {
    const model = await scriptedModel("openai", { calls }, relay);
    const { stdout } = await runCli([
      "chat",
      "Go",
      ...configFlags({ db: entry("db") }),
      ...model.flags,
      "--allow",
      "execute",
    ]);
    expect(stdout).toMatch(/So: Error: .*declined/);
  });
});

test("a conversation runs prompts, keeps its history, and outlives errors and a server", async (context) => {
  const pidFile = join(tempFolder(), "pid");
  const notePid = `data:text/javascript,import{writeFileSync as w}from"node:fs";w(${JSON.stringify(pidFile)},String(process.pid))`;
  const { command, args } = entry("weather", "--offline");
  const servers = {
    one: { command, args: ["--import", notePid, ...args] },
    two: { command, args },
  };
  const calls = ["one", "two"].map((server) => [`${server}__get_weather`, { city: "" }]);
  const model = await scriptedModel(
    "anthropic",
    { text: "A coat." },
    { calls },
    { text: "Sorry." },
  );
  const killOne = () =>
    process.kill(Number(readFileSync(pidFile, "utf8")), "SIGKILL") && "And now?";

  const { code, stdout } = await converse(
    context,
    [...configFlags(servers), ...model.flags, "--allow", calls.map(([name]) => name).join()],
    [
      ["> ", "/what_to_pack Oslo"],
      ["> ", "/two:what_to_pack New York"],
      ["> ", killOne],
      ["> ", "/exit"],
    ],
  );
  expect(stdout).toContain("Several servers have /what_to_pack");
  expect(model.seen[1].userTexts).toEqual([
    expect.stringContaining("7 days in New York"),
    "And now?",
  ]);
  expect(model.seen[2].results.map(({ text }) => text)).toEqual([
    expect.stringMatching(/has stopped|closed/),
    expect.stringContaining("invalid_arguments"),
  ]);
  expect(code).toBe(0);
});
