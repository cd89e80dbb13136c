import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { emptyFiles, joinPages, serveFiles } from "../testing/server.fixture.ts";

test("matches globs on the relative path", async () => {
  const names = [".a.ts", "(auth)/[id].ts", "cafe\u0301.md", "s/b.ts", "s/node_modules/c.ts"];
  const { host, at } = await serveFiles(Object.fromEntries(names.map((name) => [name, ""])));
  symlinkSync(".", at("loop"));
  for (const [pattern, found] of [
    ["*.ts", [".a.ts"]],
    ["**/*.ts", ["(auth)/[id].ts", ".a.ts", "s/b.ts"]],
    ["./s/*.{ts,js}", ["s/b.ts"]],
    ["s/**", ["s/b.ts"]],
    ["(auth)/[id].ts", ["(auth)/[id].ts"]],
    ["caf\u00e9*", ["cafe\u0301.md"]],
    ["[!a-r]", ["s"]],
  ]) {
    const { text } = await host.call("search_files", {
      path: ".",
      pattern,
      excludePatterns: ["node_modules"],
    });
    expect(text).toBe(found.map(at).join("\n"));
  }
  expect((await host.call("search_files", { path: ".", pattern: "*.TS" })).text).toBe(
    "No matches found",
  );
  expect((await host.fail("search_files", { path: ".", pattern: "*a".repeat(20) })).code).toBe(
    "too_large",
  );
});

test("pages join up to every match", async () => {
  const files = emptyFiles(300, (index) => `d${index % 7}/${index}.txt`);
  const { host, at } = await serveFiles(files, ["--max-output", "2000"]);
  expect(await joinPages(host, "search_files", { path: ".", pattern: "**/*.txt" })).toBe(
    Object.keys(files).sort().map(at).join("\n"),
  );
});
