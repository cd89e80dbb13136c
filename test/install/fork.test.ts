// A new user's way from the packed CLI to a server of their own. It needs the npm registry.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/src/workspace/index.ts";
import { SCENARIOS } from "../support/scenarios.ts";
import { run } from "./support.ts";

const QUICKLY = ["--no-audit", "--no-fund", "--prefer-offline"];

test("a fork of weather installs, builds, passes its tests and the check, and answers", async () => {
  const work = tempFolder({ "tools/package.json": "{}" });
  const [{ filename, size }] = JSON.parse(
    await run("npm", ["pack", "--json", "--pack-destination", work], { cwd: join(ROOT, "cli") }),
  );
  expect(size).toBeLessThan(2_000_000);
  await run("npm", ["install", ...QUICKLY, join(work, filename)], { cwd: join(work, "tools") });
  const cli = (args, cwd) => run(join(work, "tools/node_modules/.bin/mcp-cli"), args, { cwd });

  await cli(["new", "my-sky"], work);
  const cwd = join(work, "my-sky");
  await run("npm", ["install", ...QUICKLY], { cwd });
  await run("npm", ["run", "typecheck"], { cwd });
  await run("npm", ["test", "--", "--reporter=json", "--outputFile=../tests.json"], { cwd });
  const { numPassedTests, numTotalTests } = JSON.parse(
    readFileSync(join(work, "tests.json"), "utf8"),
  );
  expect(numPassedTests).toBeGreaterThan(0);
  expect(numPassedTests).toBe(numTotalTests);

  const { mcpServers } = JSON.parse(await cli(["config", "cursor", "--servers", "my-sky"], cwd));
  expect(mcpServers["my-sky"].args).toEqual([join(cwd, "dist", "main.js")]);

  // The bundle is copied away from node_modules, so that it has to work alone.
  const alone = tempFolder({ "package.json": '{"type": "module"}' });
  cpSync(join(cwd, "dist"), join(alone, "dist"), { recursive: true });
  const { args, call } = await SCENARIOS.weather();
  const target = ["--", "node", "dist/main.js", ...args];
  await cli(["check", ...target], alone);
  expect(await cli(["call", "get_weather", "city=Oslo", ...target], alone)).toContain(call[2]);
  expect(await cli(["read", "my-sky://week/Oslo", ...target], alone)).toContain("snow");
});
