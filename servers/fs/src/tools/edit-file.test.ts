import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { PNG, readTree, serveFiles } from "../testing/server.fixture.ts";

const replace = (oldText, newText, replaceAll) => [{ oldText, newText, replaceAll }];

test("returns the official diff, and saves unless it is a dry run", async () => {
  const { host, at, textOf } = await serveFiles({ f: "```\nb\n", long: "old\n".repeat(500) }, [
    "--max-output",
    "1000",
  ]);
  const edits = [...replace("b", "c"), ...replace("c", "$&$$")];
  const headers = `Index: ${at("f")}\n${"=".repeat(67)}\n--- ${at("f")}\toriginal\n+++ ${at("f")}\tmodified\n`;
  const diff = `\`\`\`\`diff\n${headers}@@ -1,2 +1,2 @@\n \`\`\`\n-b\n+$&$$\n\`\`\`\`\n\n`;
  expect((await host.call("edit_file", { path: "f", edits, dryRun: true })).text).toBe(diff);
  expect(textOf("f")).toBe("```\nb\n");
  expect((await host.call("edit_file", { path: "f", edits })).data).toEqual({
    content: diff,
    changeId: expect.any(String),
  });
  expect(textOf("f")).toBe("```\n$&$$\n");

  const cut = await host.call("edit_file", { path: "long", edits: replace("old", "new", true) });
  expect(cut.data.next).toBeUndefined();
  expect(cut.text).toContain("Every edit was saved");
  expect(textOf("long")).toBe("new\n".repeat(500));
});

test("parallel edits all take effect", async () => {
  const lines = Array.from({ length: 20 }, (_, index) => `<${index}>`);
  const { host, textOf } = await serveFiles({ f: lines.join("\n") });
  await Promise.all(
    lines.map((line) => host.call("edit_file", { path: "f", edits: replace(line, `${line}!`) })),
  );
  expect(textOf("f")).toBe(lines.map((line) => `${line}!`).join("\n"));
});

test("an edit that cannot be exact changes nothing", async () => {
  const { host, root, at } = await serveFiles({
    f: "x=1\nx=1\nlet total = 0;\n",
    latin: Buffer.from("caf\xe9\n", "latin1"),
    png: PNG,
  });
  const before = readTree(root);
  const fail = (edits, path = "f") => host.fail("edit_file", { path, edits });
  expect((await fail(replace("x=1", "y"))).message).toContain("lines 1, 2");
  expect((await fail(replace("  x=1", "y"))).message).toContain("lines 1, 2");
  expect(await fail([...replace("let", "var"), ...replace("var totl = 0;", "")])).toMatchObject({
    message: "Could not find exact match for edit:\nvar totl = 0;",
    hint: expect.stringContaining("line 3: var total = 0;"),
  });
  expect((await fail(replace("", "y"))).code).toBe("invalid_arguments");
  expect((await fail(replace("caf", "日"), "latin")).message).toContain(
    'windows-1252, which has no "日"',
  );
  expect((await fail(replace("PNG", "y"), "png")).code).toBe("unsupported");
  expect(readTree(root)).toEqual(before);
  truncateSync(at("f"), 33 * 1024 * 1024);
  expect((await fail(replace("let", "var"))).code).toBe("too_large");
});

test("keeps the encoding and the line endings", async () => {
  const { host, at } = await serveFiles();
  for (const [text, newText, encoding] of [
    ["a\r\nb\nc\r\n", "B", "utf8"],
    ["café\nb\n", "é€", "win1252"],
    ["\ufeffb\r\n", "é", "utf8"],
    ["\ufeffa\r\nb\n", "日", "utf16be"],
    ["これは日本語の文章です。正しく読み取ります。\r\nb", "表示", "shiftjis"],
  ]) {
    writeFileSync(at("f"), iconv.encode(text, encoding));
    await host.call("edit_file", { path: "f", edits: replace("b", newText) });
    expect(readFileSync(at("f"))).toEqual(iconv.encode(text.replace("b", newText), encoding));
  }
});
