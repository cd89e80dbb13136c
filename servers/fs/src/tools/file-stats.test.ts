import { createHash } from "node:crypto";
import { linkSync, symlinkSync, utimesSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { emptyFiles, PNG, serveFiles } from "../testing/server.fixture.ts";

test("counts, measures and sorts", async () => {
  const long = "word and\n".repeat(300_000);
  const { host, at } = await serveFiles({
    "a.txt": "\ufeff one\u00a0two\r\nfour",
    "d/long.txt": long,
    "d/wide.txt": Buffer.from("\ufeffone two\n\n", "utf16le"),
    "p.png": PNG,
  });
  symlinkSync(at("d"), at("link"));
  utimesSync(at("p.png"), 4e9, 4e9);
  const stats = async (args) => (await host.call("file_stats", { path: ".", ...args })).data;
  const { files, totals, duplicates } = await stats({ include: ["lines", "words", "sha256"] });
  expect(files.map(({ lines, words }) => [lines, words])).toEqual([
    [2, 3],
    [300_000, 600_000],
    [2, 2],
    [undefined, undefined],
  ]);
  expect(files[1].sha256).toBe(createHash("sha256").update(long).digest("hex"));
  expect(totals).toMatchObject({ files: 4, directories: 1, bytes: 2_700_054, lines: 300_004 });
  expect(duplicates).toEqual([]);
  expect((await stats({ sortBy: "modified", limit: 1 })).files).toEqual([
    { path: at("p.png"), size: 16, modified: "2096-10-02T07:06:40.000Z" },
  ]);
  expect((await stats({ sortBy: "size", glob: "*.txt" })).files.map(({ size }) => size)).toEqual([
    2_700_000, 20, 18,
  ]);
  expect((await stats({ path: "a.txt" })).totals).toMatchObject({ files: 1, bytes: 18 });
});

test("finds equal files, but not links or empty ones, and pages add up", async () => {
  const big = "x".repeat(100_000);
  const { host, at } = await serveFiles({
    ...{ a1: "same", a2: "same", a3: "diff", linked: "alone", e1: "", e2: "" },
    ...{ b1: `${big}1`, b2: `${big}1`, b3: `${big}2` },
  });
  linkSync(at("linked"), at("linked2"));
  linkSync(at("a1"), at("a4"));
  const pages = await host.pages("file_stats", { path: ".", include: "duplicates", limit: 1 });
  expect(new Set(pages.flatMap(({ data }) => data.files.map(({ path }) => path))).size).toBe(11);
  const groups = pages.flatMap(({ data }) => data.duplicates);
  expect(groups.map(({ paths }) => paths.map((path) => basename(path)))).toEqual([
    ["b1", "b2"],
    ["a1", "a2"],
  ]);
  expect(pages[1].text).toContain(`2 equal files of 4 bytes:\n${at("a1")}\n${at("a2")}`);
});

test("other calls are answered while many small files are read", async () => {
  const { host } = await serveFiles(emptyFiles(10_000, (index) => `f${index}`));
  const answered = [];
  const others = [];
  const call = (tool, args, options) =>
    host.call(tool, args, options).then(() => answered.push(tool));
  const onprogress = () => others.length || others.push(call("list_allowed_directories"));
  await call("file_stats", { path: ".", include: ["lines"] }, { onprogress });
  await Promise.all(others);
  expect(answered).toEqual(["list_allowed_directories", "file_stats"]);
});
