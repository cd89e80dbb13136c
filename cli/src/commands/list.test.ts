import { launchHttp } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { flawedServer, ourServer, runCli } from "../testing/cli.fixture.ts";

const TOKEN = "a-token-of-sufficient-length-0123456789";

test("shows tools, resources and prompts, with no colour and none of the server's log", async () => {
  const { code, stdout, stderr } = await runCli(["list", ...ourServer("weather", "--offline")], {
    env: { FORCE_COLOR: "1" },
  });
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^mcp-weather \S+, protocol 2026-07-28\n\nTools \(1\)\n/);
  expect(stdout).toContain("get_weather city=string [units=string] [days=integer] (read-only)");
  expect(stdout).toMatch(/weather:\/\/week.+what_to_pack city=string/s);
});

test.for(["legacy-only", "exits-on-discover"])(
  "reads every page of a server that is %s",
  async (flaw) => {
    const { stdout } = await runCli(["list", "--json", ...flawedServer(flaw)]);
    expect(JSON.parse(stdout)).toMatchObject({
      protocolVersion: "2025-11-25",
      tools: [{ name: "echo" }, { name: "save_note" }],
      prompts: [],
    });
  },
);

test("sends the token to --url in both eras, and says when it is missing", async () => {
  const env = { MCP_AUTH_TOKEN: TOKEN };
  const { url } = await launchHttp("weather", ["--offline"], env);
  for (const [era, version] of Object.entries({ modern: "2026-07-28", legacy: "2025-11-25" })) {
    const { stdout } = await runCli(["list", "--json", "--era", era, "--url", url], { env });
    expect(JSON.parse(stdout).protocolVersion).toBe(version);
  }
  expect(await runCli(["list", "--url", url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Set MCP_AUTH_TOKEN"),
  });
});

test("says why a server does not start", async () => {
  expect((await runCli(["list", "--", "no-such-server"])).stderr).toContain("no such command");
  const { code, stderr } = await runCli(["list", ...ourServer("weather", "--no-such-flag")]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/--no-such-flag.+did not answer as an MCP server/s);
});

test.for(["list", "check"])("%s masks the secrets in a failed server's log", async (command) => {
  const script = "console.error('no access with', process.env.MY_TOKEN, 'to db://a:hunter2@h')";
  const { stderr } = await runCli([command, "--", process.execPath, "-e", script], {
    env: { MY_TOKEN: "abcd1234" },
  });
  expect(stderr).toContain("no access with [redacted] to db://a:[redacted]@h");
});

test("masks the password of a command line that was given as one word", async () => {
  const { stderr } = await runCli(["list", "--", "mcp-db postgres://a:hunter2@h/shop"]);
  expect(stderr).toContain('Could not start "mcp-db postgres://a:[redacted]@h/shop"');
});

test.for(["list", "check"])(
  "%s ends though the server leaves a process behind",
  async (command) => {
    expect((await runCli([command, ...flawedServer("leaves-a-child")])).code).toBe(0);
  },
);

test("kills a server that neither answers nor exits", async () => {
  const script = "console.error(process.pid); setInterval(() => 0, 1000)";
  const flags = ["--era", "legacy", "--timeout", "0.1"];
  const { stderr } = await runCli(["list", ...flags, "--", process.execPath, "-e", script]);
  expect(() => process.kill(Number.parseInt(stderr, 10), 0)).toThrow("ESRCH");
});
