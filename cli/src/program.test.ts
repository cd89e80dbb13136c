import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { runCli } from "./testing/cli.fixture.ts";

test("has a version, and help for the whole and for a command", async () => {
  expect(await runCli(["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  expect((await runCli(["--help"])).stdout).toMatch(/list.+call.+tap.+view.+check/s);
  expect((await runCli(["help", "check"])).stdout).toContain("--baseline <FILE>");
});

test.for([
  [[], "Usage:"],
  [["lsit"], "Did you mean list?"],
  [["list"], "No server is named."],
  [["list", "--url", "localhost:80"], "not an HTTP address"],
  [["list", "--url", "http://127.0.0.1:1/", "--", "x"], "Both --url and a command"],
  [["call", "echo", "node", "server.js"], "put -- before"],
  [["check", "--timeout", "soon", "--", "x"], "Give a number"],
  [["tap", "--", "x"], "--log"],
])("%j is wrong usage", async ([args, message]) => {
  expect(await runCli(args)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
