// Holds each server to its released contract, as `mcp-cli check` sees it. To record additions:
// SAVE_CONTRACTS=1 npm test -- test/contracts && npm run format
import { existsSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ourServer, runCli } from "../cli/src/testing/cli.fixture.ts";
import { ROOT, serverNames } from "../scripts/src/workspace.ts";
import { variableOf } from "../shared/src/options/describe.ts";
import { OFFICIAL_FS } from "./support/official.ts";

/** The arguments with which a server offers all its tools. */
const ARGUMENTS = {
  fs: () => [tempFolder()],
  db: () => ["--write", "--export-dir", tempFolder()],
};

test.for(serverNames())("%s passes every rule, and keeps its contract", async (server) => {
  const file = join(ROOT, "test", "contracts", `${server}.json`);
  // A server that is not yet released has no contract, until one is saved.
  const flags = [
    ...(existsSync(file) ? ["--baseline", file] : []),
    ...(process.env.SAVE_CONTRACTS ? ["--save", file] : []),
  ];
  const target = ourServer(server, ...(ARGUMENTS[server]?.() ?? []));
  const env = { [variableOf(server, "offline")]: "1" };
  const { stdout, stderr } = await runCli(["check", "--json", ...flags, ...target], { env });
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).findings).toEqual([]);
});

test("the check finds the draft-07 schemas of the official filesystem server", async () => {
  const args = ["check", "--json", "--", process.execPath, OFFICIAL_FS, tempFolder()];
  const { code, stdout } = await runCli(args);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toContainEqual({
    rule: "host-compatibility",
    severity: "error",
    where: "read_text_file",
    message: expect.stringMatching(/draft-07.+Claude Desktop/),
  });
});
