import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "@org/mcp-shared/testing";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { expectRefusal, fillFolder, serveFiles } from "./fs.fixture.ts";
import { times } from "./support.ts";

describe("half a million files", () => {
  let root: string;
  beforeAll(() => {
    root = mkdtempSync(join(tmpdir(), "mcp-test-"));
    fillFolder(join(root, "docs"), 200_000, { text: "needle\n", linked: true });
    fillFolder(join(root, "rest"), 300_000, { text: "hay\n", linked: true });
    return () => rmSync(root, { recursive: true });
  });
  const addOneMore = () => {
    writeFileSync(join(root, "docs/more.txt"), "");
    onTestFinished(() => rmSync(join(root, "docs/more.txt")));
  };

  test("file_stats counts 500,000", async () => {
    const host = await launch("fs", { args: [root] });
    expect((await host.call("file_stats", { path: "." })).data.totals.files).toBe(500_000);
    addOneMore();
    await expectRefusal(host, "file_stats", { path: "." }, "too_large", /500000 files/);
  });

  test("search_docs indexes 200,000, over several calls", async () => {
    const host = await launch("fs", { args: [root] });
    const args = { query: "needle", path: "docs" };
    let { data } = await host.call("search_docs", args);
    while (data.incomplete) ({ data } = await host.call("search_docs", args));
    expect(data).toMatchObject({ searched: 200_000, results: { length: 10 } });
    addOneMore();
    await expectRefusal(host, "search_docs", args, "too_large", /200000 files/);
  });

  test("grep, search_files and directory_tree have no limit on files", async () => {
    const host = await launch("fs", { args: [root] });
    const { data } = await host.call("grep", { pattern: "needle", mode: "count" });
    expect(data.totals).toEqual({ files: 200_000, matches: 200_000 });
    const { text } = await host.call("search_files", { path: ".", pattern: "**/d299/7.txt" });
    expect(text).toBe(join(root, "rest/d299/7.txt"));
    expect((await host.call("directory_tree", { path: "." })).data).toHaveProperty("next.offset");
  });
});

test("a folder of 10,000 entries is listed whole, in pages", async () => {
  const { host } = await serveFiles(Object.fromEntries(times(10_000, (at) => [`${at}.txt`, ""])));
  for (const tool of ["list_directory", "list_directory_with_sizes"]) {
    const pages = (await host.pages(tool, { path: "." })).map(({ data }) => data.content);
    expect(new Set(pages.join("").match(/\d+\.txt/g)).size).toBe(10_000);
  }
});

test("the resource list has the files among the first 5,000 entries, without clutter", async () => {
  const names = [...times(5000, (index) => `src/${index}.txt`), ".git/HEAD", "node_modules/a.js"];
  const { host } = await serveFiles(Object.fromEntries(names.map((name) => [name, ""])));
  const { resources } = await host.client.listResources();
  const files = resources.filter(({ uri }) => uri.startsWith("file:"));
  expect(files).toHaveLength(4999);
  expect(files.filter(({ name }) => !name.startsWith("src/"))).toEqual([]);
});
