import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { append, copy, move, write } from "../../testing/changes.fixture.ts";
import { readTree, serveFiles } from "../../testing/server.fixture.ts";

test.for([0, 40_000, 65_535, 108_000, 3_000_000])(
  "append finds the encoding behind %i plain bytes",
  async (size) => {
    const text = `${"x".repeat(size)}café\n`;
    const { host, at } = await serveFiles({
      latin1: Buffer.from(text, "latin1"),
      utf8: text,
      utf16le: Buffer.from(`\uFEFF${text}`, "utf16le"),
    });
    const encodings = ["latin1", "utf8", "utf16le"];
    await host.call("apply_changes", { changes: encodings.map((name) => append(name, "thé")) });
    for (const encoding of encodings) {
      expect(readFileSync(at(encoding), encoding).slice(-8), encoding).toBe("café\nthé");
    }
  },
);

test("append finds a name with a look-alike space", async () => {
  const { host, root, textOf } = await serveFiles({ "1.00\u202FPM": "a" });
  await host.call("apply_changes", { changes: [append("1.00 PM", "b")] });
  expect([readdirSync(root).length, textOf("1.00\u202FPM")]).toEqual([1, "ab"]);
});

test("a look-alike name follows the earlier changes of its call", async () => {
  const { host, root } = await serveFiles({ "a\u202Fb": "1" });
  const changes = [
    write("other", ""),
    move("a b", "c\u202Fd"),
    append("c d", "2"),
    append("a b", "3"),
  ];
  await host.call("apply_changes", { changes });
  expect(readTree(root)).toEqual({ other: "", "c\u202Fd": "12", "a b": "3" });
});

test("many appends to one file add up, and are undone", async () => {
  const { host, textOf } = await serveFiles({ log: "start\n" });
  const lines = Array.from({ length: 300 }, (_, index) => `${index} é`.repeat(50));
  await host.call("apply_changes", { changes: lines.map((line) => append("log", line)) });
  expect(textOf("log")).toBe(`start\n${lines.join("")}`);
  await host.call("undo");
  expect(textOf("log")).toBe("start\n");
});

test("a path that ends in a slash never becomes a file", async () => {
  const { host, root } = await serveFiles({ file: "", "folder/": "" });
  for (const change of [
    write("new/", ""),
    append("new/", ""),
    move("file", "new/"),
    copy("file", "new/"),
  ]) {
    expect((await host.fail("apply_changes", { changes: [change] })).code).toBe(
      "invalid_arguments",
    );
  }
  await host.call("apply_changes", { changes: [move("folder/", "new/")] });
  expect(readdirSync(root)).toEqual(["file", "new"]);
});
