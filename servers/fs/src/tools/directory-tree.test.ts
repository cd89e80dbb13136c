import { chmodSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, onTestFinished, test } from "vitest";
import { emptyFiles, launchUnprivileged, serveFiles } from "../testing/server.fixture.ts";

const pathsIn = (nodes, prefix = "") =>
  nodes.flatMap(({ name, children }) =>
    children ? pathsIn(children, `${prefix}${name}/`) : [prefix + name],
  );

test("shows the official tree, less what is excluded", async () => {
  const { host } = await serveFiles({
    "a.log": "",
    "d/b.log": "",
    "d/node_modules/x": "",
    "e/x": "",
  });
  const { text } = await host.call("directory_tree", {
    path: ".",
    excludePatterns: ["node_modules", "*.log", "e/**"],
  });
  const tree = [
    { name: "d", type: "directory", children: [{ name: "b.log", type: "file" }] },
    { name: "e", type: "directory", children: [] },
  ];
  expect(text).toBe(JSON.stringify(tree, null, 2));
});

test("a large tree comes top first, as valid JSON on every page", async () => {
  const files = { ...emptyFiles(1200, (index) => `d${index % 3}/s${index % 20}/f${index}`), z: "" };
  const { host } = await serveFiles({ ...files, [`${"deep/".repeat(40)}f`]: "" });
  const pages = await host.pages("directory_tree", { path: "." });
  const trees = pages.map(({ data }) => JSON.parse(data.content));
  expect(pages.length).toBeGreaterThan(2);
  expect(trees[0].map(({ name }) => name)).toEqual(["d0", "d1", "d2", "deep", "z"]);
  expect(trees[0][2].children[0]).toEqual({
    name: "s0",
    type: "directory",
    children: [],
    omitted: 20,
  });
  expect(trees.flatMap((tree) => pathsIn(tree)).sort()).toEqual(Object.keys(files).sort());
});

test("an unreadable folder is named, and ends no walk", async () => {
  const root = tempFolder({ "locked/f": "", readable: "" });
  const locked = join(root, "locked");
  chmodSync(locked, 0);
  onTestFinished(() => chmodSync(locked, 0o755));
  const host = await launchUnprivileged(root);
  expect(JSON.parse((await host.call("directory_tree", { path: "." })).text)).toEqual([
    { name: "locked", type: "directory", children: [], skipped: "could not be read (EACCES)" },
    { name: "readable", type: "file" },
  ]);
  expect((await host.call("search_files", { path: ".", pattern: "**/r*" })).text).toBe(
    `${root}/readable\n\n[Skipped as unreadable: ${locked}]`,
  );
  expect((await host.fail("list_directory", { path: "locked" })).code).toBe("permission_denied");
});
