import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { findScript, knownServers, OUR_SERVERS } from "./installed.ts";

test.for([
  ["a checkout or a git install", "repo/cli", "repo/servers/fs"],
  ["a tarball beside the CLI's", "a/node_modules/@scope/mcp-cli", "a/node_modules/@scope/mcp-fs"],
  ["the current project's packages", "cli", "cwd/node_modules/@scope/mcp-fs"],
  ["the global packages", "cli", "prefix/lib/node_modules/@scope/mcp-fs"],
  ["the current project itself", "cli", "cwd"],
])("finds a server in %s", ([, cli, server]) => {
  const script = `${server}/dist/main.js`;
  const root = tempFolder({
    [script]: "",
    "cwd/package.json": '{"bin": {"mcp-fs": "dist/main.js"}}',
  });
  const searchPaths = {
    cli: join(root, cli),
    scope: "@scope",
    cwd: join(root, "cwd"),
    path: join(root, "prefix/bin"),
  };
  expect(findScript("fs", searchPaths)).toBe(join(root, script));
  expect(findScript("db", searchPaths)).toBeUndefined();
});

test.for([
  ["mcp-my-sky", ["my-sky"]],
  ["mcp-cli", []],
  ["other", []],
])("in a built project whose command is %s, the servers gain %j", ([command, gained]) => {
  const manifest = JSON.stringify({ bin: { [command]: "dist/main.js" } });
  const cwd = tempFolder({ "dist/main.js": "", "package.json": manifest });
  const searchPaths = { cli: join(cwd, "cli"), scope: "@scope", cwd, path: "" };
  expect(knownServers(searchPaths)).toEqual([...OUR_SERVERS, ...gained]);
});
