import { appendFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { expectRefusal, serveFiles, writeSparse } from "./fs.fixture.ts";
import { MiB, times } from "./support.ts";

/** Numbered lines of 32 bytes. */
const linesOf = (bytes, end = "\n") =>
  times(bytes / 32, (index) => `line ${index};`.padEnd(32 - end.length, ".") + end).join("");

test("a text file larger than the cap on memory", async () => {
  const { host, at } = await serveFiles();
  writeSparse(at("huge.log"), 3072 * MiB, "first\n".repeat(100_000));
  appendFileSync(at("huge.log"), "\nlast\n");
  const read = async (args) =>
    (await host.call("read_text_file", { path: "huge.log", ...args })).data;
  expect(await read({})).toHaveProperty("next.offset");
  expect((await read({ tail: 1 })).content).toBe("last");
  expect((await read({ startLine: 100_002 })).content).toBe("last\n");
});

test("a media file or a resource of 3.5 MiB", async () => {
  const { host, at } = await serveFiles();
  writeSparse(at("fits.bin"), 3.5 * MiB);
  writeSparse(at("over.bin"), 3.5 * MiB + 1);
  const { content } = await host.call("read_media_file", { path: "fits.bin" });
  const resource = (name) => host.client.readResource({ uri: pathToFileURL(at(name)).href });
  for (const { blob } of [content[0].resource, (await resource("fits.bin")).contents[0]]) {
    expect(Buffer.from(blob, "base64").length).toBe(3.5 * MiB);
  }
  await expect(resource("over.bin")).rejects.toThrow("3.5 MiB");
  await expectRefusal(host, "read_media_file", { path: "over.bin" }, "too_large", /3\.5 MiB/);
});

test.for([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("a file of 32 MiB and a million %s lines is edited", async ([, end]) => {
  const text = linesOf(32 * MiB, end);
  const { host, at, textOf } = await serveFiles({ big: text });
  const edit = (oldText, newText) => ({ path: "big", edits: [{ oldText, newText }] });
  expect((await host.call("edit_file", edit("line 5;", "LINE 5;"))).text).toContain("+LINE 5;");
  await expectRefusal(host, "edit_file", edit("line 6;", "line 6;;"), "too_large", /32 MiB/);
  expect(textOf("big") === text.replace("line 5;", "LINE 5;")).toBe(true);
  appendFileSync(at("big"), ".");
  await expectRefusal(host, "edit_file", edit("line 6;", ""), "too_large", /32 MiB/);
});

test.for([
  [1000, 4],
  [100, 32],
])("%i edits of a CRLF file of %i MiB", async ([count, mib]) => {
  const { host, textOf } = await serveFiles({ big: linesOf(mib * MiB, "\r\n") });
  const edits = times(1001, (at) => ({ oldText: `line ${at * 30};`, newText: `LINE ${at * 30};` }));
  await expectRefusal(host, "edit_file", { path: "big", edits }, "invalid_arguments", /1000/);
  await host.call("edit_file", { path: "big", edits: edits.slice(0, count) });
  expect(textOf("big").match(/LINE/g)).toHaveLength(count);
});

test("100,000 replacements in one edit", async () => {
  const { host, textOf } = await serveFiles({
    fits: "a\n".repeat(100_000),
    over: "a\n".repeat(100_001),
  });
  const edits = [{ oldText: "a", newText: "b", replaceAll: true }];
  await host.call("edit_file", { path: "fits", edits });
  await expectRefusal(host, "edit_file", { path: "over", edits }, "too_large", /100000/);
  expect([textOf("fits").includes("a"), textOf("over").includes("b")]).toEqual([false, false]);
});

test("a diff shows a written file up to 4 MiB, and a deleted one up to 1 KiB", async () => {
  const text = linesOf(4 * MiB);
  const { host, at } = await serveFiles({ text, fits: "x".repeat(1024), over: "x".repeat(1025) });
  const diffOf = async (change) =>
    (await host.call("apply_changes", { changes: [change] })).data.diff;
  const content = text.replace("line 5;", "LINE 5;");
  expect(await diffOf({ op: "write", path: "text", content })).toContain("+LINE 5;");
  expect(await diffOf({ op: "append", path: "text", content: "." })).toContain("4 MiB -> 4 MiB");
  expect(statSync(at("text")).size).toBe(4 * MiB + 1);
  expect(await diffOf({ op: "delete", path: "fits" })).toContain("-xxx");
  expect(await diffOf({ op: "delete", path: "over" })).toBe(`delete ${at("over")} (1 KiB)\n`);
});
