import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { describe, expect, test } from "vitest";
import { configFlags, converse, entry } from "../chat/chat.fixture.ts";
import { APIS, scriptedModel } from "../chat/models/scripted.fixture.ts";
import { CLI, runCli } from "../testing/cli.fixture.ts";

const SOURCE = "import urllib.request\n";
const relay = ({ results }) => ({ text: `So: ${results.at(-1).text}` });

describe.for(APIS)("with the %s format", (api) => {
  test.for(["once", "deny"])(
    "libraries for @main.py, with the search answered %s",
    async (answer, context) => {
      const project = tempFolder({ "main.py": SOURCE });
      const searxng = await serveLoopback(() => ({
        json: { results: [{ title: "HTTPX", url: "https://httpx.test/", content: "A client." }] },
      }));
      const web = {
        ...entry(
          "web",
          "--offline",
          "--providers",
          "searxng",
          "--provider-url",
          `searxng=${searxng.origin}`,
        ),
        env: { SEARXNG_URL: searxng.origin },
      };
      const search = ["web_search", { query: "python http client" }];
      const model = await scriptedModel(api, { text: "Let me look.", calls: [search] }, relay);

      const { code, stdout } = await converse(
        context,
        [
          "Which libraries suit @main.py?",
          ...configFlags({ fs: entry("fs", project), web }),
          ...model.flags,
        ],
        [["Run it?", answer]],
        { cwd: project },
      );
      const isDenied = answer === "deny";
      expect(model.seen[0].said[0]).toContain(SOURCE);
      expect(model.seen[0].tools).toEqual(expect.arrayContaining(["read_text_file", "web_search"]));
      expect(stdout).toMatch(/Let me look\..*"query": "python http client".*Run it\?/s);
      expect(searxng.requests).toHaveLength(isDenied ? 0 : 1);
      expect(model.seen[1].results[0].isError).toBe(isDenied);
      expect(stdout).toMatch(isDenied ? /So: .*The user denied/ : /So: .*httpx\.test/s);
      expect(code).toBe(0);
    },
  );

  test.for(["once", "deny"])(
    "Nvidia's price through the tap, answered %s",
    async (answer, context) => {
      const folder = tempFolder({ "NVDA.csv": "Date,Close\n2026-01-15,100\n2026-01-16,102.5\n" });
      const log = join(tempFolder(), "tap.jsonl");
      const { command, args } = entry("stock", "--offline", "--csv-dir", folder);
      const stock = { command, args: [CLI, "tap", "--log", log, "--", command, ...args] };
      const model = await scriptedModel(
        api,
        { calls: [["get_quote", { symbols: ["NVDA"] }]] },
        relay,
      );

      const { code, stdout } = await converse(
        context,
        ["What does Nvidia cost?", ...configFlags({ stock }), ...model.flags],
        [["Run it?", answer]],
      );
      const tapped = readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).message?.method);
      expect(tapped).toContain("tools/list");
      expect(tapped.includes("tools/call")).toBe(answer === "once");
      expect(stdout).toMatch(answer === "once" ? /So: .*102\.5/s : /So: .*The user denied/);
      expect(code).toBe(0);
    },
  );
});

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
  expect(model.seen[1].said).toEqual([expect.stringContaining("7 days in New York"), "And now?"]);
  expect(model.seen[2].results.map(({ text }) => text)).toEqual([
    expect.stringMatching(/has stopped|closed/),
    expect.stringContaining("invalid_arguments"),
  ]);
  expect(code).toBe(0);
});
