// A bundle holds the library and its dependencies, so a change to either must miss turbo's cache.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ROOT, serverNames } from "../scripts/src/workspace/index.ts";

const BUNDLED = ["cli", ...serverNames().map((name) => `servers/${name}`)];
const FILES = [
  ...["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", "turbo.json", "cli/turbo.json"],
  ...["shared", "scripts", "test", ...BUNDLED].map((folder) => `${folder}/package.json`),
  ...["shared/src/index.ts", "scripts/src/bundle/main.ts"],
];

function cacheKeys(cwd) {
  const turbo = join(ROOT, "node_modules/turbo/bin/turbo");
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
  const output = execFileSync(process.execPath, [turbo, "run", "build", "--dry=json"], {
    cwd,
    env,
    stdio: "pipe",
  });
  const { tasks } = JSON.parse(output);
  return BUNDLED.map((folder) => tasks.find(({ directory }) => directory === join(folder)).hash);
}

/** Gives a package another version everywhere in the lockfile. */
const upgrade = (name) => (lockfile) => {
  const [, version] = new RegExp(`^  ${name}@([\\d.]+):`, "m").exec(lockfile);
  return lockfile
    .replaceAll(`${name}@${version}`, `${name}@99.0.0`)
    .replace(
      new RegExp(`( ${name}:\\s+(?:specifier: .*\\s+version: )?)${version}`, "g"),
      "$199.0.0",
    );
};

test.for([
  ["a dependency of the library", "pnpm-lock.yaml", upgrade("fastest-levenshtein")],
  ["the version of esbuild", "pnpm-lock.yaml", upgrade("esbuild")],
  ["the library", "shared/src/index.ts", (text) => `${text}\n`],
  ["the bundler", "scripts/src/bundle/main.ts", (text) => `${text}\n`],
])("a change to %s rebuilds every bundle", ([, file, change]) => {
  const copy = tempFolder(
    Object.fromEntries(FILES.map((path) => [path, readFileSync(join(ROOT, path))])),
  );
  const before = cacheKeys(copy);
  expect(cacheKeys(copy)).toEqual(before);
  writeFileSync(join(copy, file), change(readFileSync(join(copy, file), "utf8")));
  expect(cacheKeys(copy).filter((key) => before.includes(key))).toEqual([]);
});
