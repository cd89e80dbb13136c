import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, fillFolder, serveFiles } from "./fs.fixture.ts";
import { times } from "./support.ts";

test("a path of 4,096 characters", async () => {
  const { host } = await serveFiles({ "ab.txt": "text", "abc.txt": "text" });
  const steps = "./".repeat(2045);
  expect((await host.call("read_text_file", { path: `${steps}ab.txt` })).text).toBe("text");
  const path = `${steps}abc.txt`;
  await expectRefusal(host, "read_text_file", { path }, "invalid_arguments", /4096/);
});

test("a chain of 40 links", async () => {
  const { host, at } = await serveFiles({ 0: "text" });
  for (let link = 1; link <= 41; link++) symlinkSync(`${link - 1}`, at(`${link}`));
  expect((await host.call("read_text_file", { path: "40" })).text).toBe("text");
  await expectRefusal(host, "read_text_file", { path: "41" }, "invalid_arguments", /ELOOP/);
});

test("a glob's length, wildcards and excludes", async () => {
  const { host, at } = await serveFiles({ "a/b/c/abcd": "" });
  const search = (pattern, excludePatterns = []) => ({ path: ".", pattern, excludePatterns });
  const ofLength = (length) => `**/{abcd,${"x".repeat(length - 10)}}`;
  const excludes = (count) => times(count, (index) => `x${index}`);
  for (const args of [
    search(ofLength(1024)),
    search("**/*a*b*c*d*"),
    search("**/a/**/b/**/c/**/abcd"),
    search("**/abcd", excludes(200)),
  ]) {
    expect((await host.call("search_files", args)).text).toBe(at("a/b/c/abcd"));
  }
  for (const [args, code, cause] of [
    [search(ofLength(1025)), "invalid_arguments", /1024/],
    [search("*a*b*c*d*e*"), "too_large", /5 \* in one name/],
    [search("**/a/**/b/**/c/**/d/**"), "too_large", /4 \*\*/],
    [search("*", excludes(201)), "invalid_arguments", /200/],
  ]) {
    await expectRefusal(host, "search_files", args, code, cause);
  }
});

test("1,000 paths to read, named or matched by a glob", async () => {
  const { host, root, at } = await serveFiles();
  fillFolder(root, 1000, { text: "needle" });
  const paths = times(1000, (index) => `d0/${index}.txt`);
  for (const args of [{ paths }, { paths: ["d0/*"] }]) {
    expect((await host.call("read_multiple_files", args)).text.match(/needle/g)).toHaveLength(1000);
  }
  writeFileSync(at("d0/more.txt"), "");
  const tooMany = { paths: [...paths, "d0/more.txt"] };
  await expectRefusal(host, "read_multiple_files", tooMany, "invalid_arguments", /1000/);
  expect((await host.call("read_multiple_files", { paths: ["d0/*"] })).text).toContain(
    "More than 1000 files match",
  );
});

test("a tree of 32 levels", async () => {
  const { host, at } = await serveFiles();
  mkdirSync(at("d/".repeat(33)), { recursive: true });
  const treeOf = async (path) => (await host.call("directory_tree", { path })).text;
  const whole = await treeOf("d");
  const cut = await treeOf(".");
  for (const tree of [whole, cut]) expect(tree.match(/"name"/g)).toHaveLength(32);
  expect(whole).not.toContain("omitted");
  expect(cut).toContain('"omitted": 1');
});

test("grep's page, context and pattern", async () => {
  const long = "x".repeat(10_000);
  const files = { many: "a\n".repeat(1001), one: `${"-\n".repeat(60)}b${"\n-".repeat(60)}`, long };
  const { host } = await serveFiles(files, ["--max-output", "1000000"]);
  const grep = async (args) => (await host.call("grep", args)).data;
  expect(await grep({ pattern: "a", limit: 1000 })).toMatchObject({
    matches: { length: 1000 },
    next: { offset: 1000 },
  });
  expect((await grep({ pattern: "b", context: 50 })).matches).toMatchObject([
    { before: { length: 50 }, after: { length: 50 } },
  ]);
  expect((await grep({ pattern: long })).matches).toHaveLength(1);
  for (const [args, cause] of [
    [{ pattern: "a", limit: 1001 }, /1000/],
    [{ pattern: "b", context: 51 }, /50/],
    [{ pattern: `${long}x` }, /10000/],
  ]) {
    await expectRefusal(host, "grep", args, "invalid_arguments", cause);
  }
});

test("the best 100 passages", async () => {
  const { host, root } = await serveFiles();
  fillFolder(root, 101, { text: "needle" });
  const search = (args) => host.call("search_docs", { query: "needle", ...args });
  expect((await search({ limit: 100 })).data.results).toHaveLength(100);
  await expectRefusal(host, "search_docs", { query: "a", limit: 101 }, "invalid_arguments", /100/);
  expect((await search({ offset: 100 })).text).toContain("Only the best 100");
});

test("file_stats' page of 1,000, and 20 paths in a group of duplicates", async () => {
  const { host, root } = await serveFiles({}, ["--max-output", "1000000"]);
  fillFolder(root, 1001, { text: "same" });
  const { data } = await host.call("file_stats", { path: ".", limit: 1000, include: ["sha256"] });
  expect(data).toMatchObject({
    files: { length: 1000 },
    next: { offset: 1000 },
    duplicates: [{ count: 1001, paths: { length: 20 } }],
  });
  await expectRefusal(host, "file_stats", { path: ".", limit: 1001 }, "invalid_arguments", /1000/);
});
