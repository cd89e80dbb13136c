// `npm run lint` checks the imports of the source. These tests show that each of its rules can fail.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/src/workspace/index.ts";

const CRUISER = join(ROOT, "scripts/node_modules/dependency-cruiser/bin/dependency-cruise.mjs");

/** Each case has the rule that it breaks, a file, the file's code, and the file that it imports. */
const CASES = [
  [
    "no-folder-cycle",
    "cli/src/a/one.ts",
    'import type { T } from "../b/two.ts";',
    "cli/src/b/two.ts",
  ],
  ["no-folder-cycle", "cli/src/b/three.ts", 'import("../a/four.ts");', "cli/src/a/four.ts"],
  ["no-import-from-parent-folder", "cli/src/c/d/x.ts", 'import "../../top.ts";', "cli/src/top.ts"],
  [
    "no-domain-to-protocol",
    "servers/a/src/store/x.ts",
    'import "../tools/y.ts";',
    "servers/a/src/tools/y.ts",
  ],
  [
    "no-sdk-in-servers",
    "servers/b/src/x.ts",
    'import "@modelcontextprotocol/server";',
    "node_modules/@modelcontextprotocol/server/index.js",
  ],
  [
    "no-import-across-packages",
    "servers/c/src/x.ts",
    'import "../../d/src/y.ts";',
    "servers/d/src/y.ts",
  ],
  [
    "no-library-internals",
    "servers/e/src/x.ts",
    'import "../../../shared/src/y.ts";',
    "shared/src/y.ts",
  ],
  [
    "no-kit-to-server",
    "shared/src/kits/x.ts",
    'import "../server/y.ts";',
    "shared/src/server/y.ts",
  ],
  [
    "no-import-out-of-util",
    "shared/src/util/x.ts",
    'import "../kits/y.ts";',
    "shared/src/kits/y.ts",
  ],
];

test("each rule finds the import that breaks it", () => {
  const files = CASES.flatMap(([, file, code, target]) => [
    [file, code],
    [target, ""],
  ]);
  const config = join(ROOT, ".dependency-cruiser.cjs");
  const { status, stdout } = spawnSync(
    process.execPath,
    [CRUISER, "--config", config, "shared", "servers", "cli"],
    { cwd: tempFolder(Object.fromEntries(files)), encoding: "utf8", env: { NO_COLOR: "1" } },
  );
  expect(status).not.toBe(0);
  expect(stdout.match(/(?<=error )no-[\w-]+/g).sort()).toEqual(CASES.map(([rule]) => rule).sort());
});
