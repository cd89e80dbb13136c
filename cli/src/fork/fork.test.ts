import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { rename } from "./fork.ts";
import { readManifest } from "./manifest.ts";
import { forkStandalone } from "./standalone.ts";
import { ARCHIVE_NAME, filesIn, listServers, unpack } from "./templates.ts";

const repository = unpack(readFileSync(new URL(`../../dist/${ARCHIVE_NAME}`, import.meta.url)));

test("the built CLI carries every server", () => {
  expect(listServers(repository)).toEqual(
    expect.arrayContaining(["db", "fs", "stock", "weather", "web"]),
  );
});

test.for(["db", "fs", "stock", "weather", "web"])(
  "a fork of %s is whole, and has lost its name",
  (from) => {
    const files = forkStandalone(repository, { from, name: "my-own" });
    // This pattern is wider than the rename's. It matches any string that is the old name, except
    // the one that Brave's API needs.
    const trace = new RegExp(
      `mcp[-_ ]${from}|\\b${from}://|(//|servers/)${from}/|(?<!result_filter: )["'\`]${from}:?["'](?!\\w)`,
      "i",
    );
    const lines = [files.get("package.json"), ...filesIn(files, "src").values()].flatMap((bytes) =>
      String(bytes).split("\n"),
    );
    expect(lines.filter((line) => trace.test(line))).toEqual([]);
    expect(String(files.get("src/server.ts"))).toContain('name: "my-own"');
    expect(readManifest(files)).toMatchObject({
      name: "mcp-my-own",
      bin: { "mcp-my-own": "dist/main.js" },
    });

    const broken = [...files].flatMap(([path, bytes]) =>
      [...String(bytes).matchAll(/(?:from |import\(|"extends": |tsx )"?(\.[^"]+\.(?:ts|json))"/g)]
        .map(([, target]) => posix.join(path, "..", target))
        .filter((target) => !path.endsWith(".md") && !files.has(target)),
    );
    expect(broken).toEqual([]);
    expect(`${files.get("package.json")}${files.get("vendor/shared/package.json")}`).not.toMatch(
      /catalog:|workspace:/,
    );
  },
);

test("renames once, even to a name that holds the old one", () => {
  const files = new Map([
    ["a.ts", Buffer.from('mcp-db MCP_DB_X db://a ui://db/b mariadb://c "db"')],
  ]);
  expect(String(rename(files, "db", "db-db").get("a.ts"))).toBe(
    'mcp-db-db MCP_DB_DB_X db-db://a ui://db-db/b mariadb://c "db"',
  );
});
