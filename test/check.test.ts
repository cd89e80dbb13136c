// Runs the rules of `mcp-cli check` on each server. The released baselines are in released/.
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ourServer, runCli } from "../cli/src/testing/cli.fixture.ts";
import { serverNames } from "../scripts/src/workspace/index.ts";
import { envVariableName } from "../shared/src/server/options/help.ts";
import { OFFICIAL_FS } from "./support/official.ts";

/** The arguments with which a server offers all its tools. */
const ARGUMENTS = {
  fs: () => [tempFolder()],
  db: () => ["--write", "--export-dir", tempFolder()],
};

test.for(serverNames())("%s passes every rule", async (server) => {
  const target = ourServer(server, ...(ARGUMENTS[server]?.() ?? []));
  const env = { [envVariableName(server, "offline")]: "1" };
  const { stdout, stderr } = await runCli(["check", "--json", ...target], { env });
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
