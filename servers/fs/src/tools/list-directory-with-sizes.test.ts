import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { serveFiles } from "../testing/server.fixture.ts";

test("lists sizes and totals, but not the size of what lies outside", async () => {
  const { host, at } = await serveFiles({ a: "12345", B: "x".repeat(4096), "d/": "" });
  symlinkSync(process.execPath, at("out"));
  expect((await host.call("list_directory_with_sizes", { path: "." })).text.split("\n")).toEqual([
    "[FILE] a                                     5 B",
    "[FILE] B                                 4.00 KB",
    "[DIR] d                              ",
    "[FILE] out                                   0 B",
    "",
    "Total: 3 files, 1 directories",
    "Combined size: 4.00 KB",
  ]);
  expect(
    (await host.call("list_directory_with_sizes", { path: ".", sortBy: "size" })).text,
  ).toMatch(/B .*\n\[FILE\] a .*\n\[FILE\] out/s);
});
