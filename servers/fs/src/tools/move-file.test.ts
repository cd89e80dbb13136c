import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { readTree, serveFiles } from "../testing/server.fixture.ts";

test("moves files, directories and links, and never overwrites", async () => {
  const { host, root, at } = await serveFiles({ a: "A", b: "B", "d/f": "F" });
  symlinkSync("d/f", at("link"));
  symlinkSync("nowhere", at("dangling"));
  expect((await host.call("move_file", { source: "link", destination: "l" })).text).toBe(
    "Successfully moved link to l",
  );
  for (const [source, destination, code] of [
    ["a", "b", "already_exists"],
    ["a", "dangling", "already_exists"],
    ["gone", "x", "not_found"],
    ["a", "gone/x", "not_found"],
    ["d", "d/in", "invalid_arguments"],
    [root, "x", "permission_denied"],
  ]) {
    expect((await host.fail("move_file", { source, destination })).code).toBe(code);
  }
  await host.call("move_file", { source: "d", destination: "e" });
  await Promise.all([
    host.call("move_file", { source: "a", destination: "c" }),
    host.fail("move_file", { source: "b", destination: "c" }),
  ]);
  expect(readTree(root)).toEqual({
    b: "B",
    c: "A",
    e: { f: "F" },
    l: "-> d/f",
    dangling: "-> nowhere",
  });
});
