import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { joinPages, serveFiles } from "../../testing/server.fixture.ts";

const FRENCH = "7 cafés et 2 thés pour la table de la fenêtre\n";
const RUSSIAN = "Это обычный текст на русском языке, который сохранили в старой кодировке.\n";
const replace = (oldText, newText) => [{ oldText, newText }];

test.for([
  ["windows-1252", "Not Unicode; read as windows-1252."],
  ["utf-16be", "Read as utf-16be."],
])("%s is named wherever the text is given", async ([assumedEncoding, note]) => {
  const { host, at } = await serveFiles({
    f: iconv.encode(FRENCH, assumedEncoding, { addBOM: true }),
  });
  const edits = replace("7", "8");
  for (const [tool, args, data] of [
    ["read_text_file", { path: "f" }, { assumedEncoding }],
    ["read_multiple_files", { paths: ["f"] }, { encodings: [{ path: "f", assumedEncoding }] }],
    ["search_docs", { query: "7" }, { results: [{ assumedEncoding }] }],
    ["grep", { pattern: "7" }, { matches: [{ assumedEncoding }] }],
    ["grep", { pattern: "thés", path: "f" }, { matches: [{ assumedEncoding }] }],
    ["edit_file", { path: "f", edits, dryRun: true }, { assumedEncoding }],
    ...[{ op: "edit", edits }, { op: "append", content: "é" }, { op: "delete" }].map((change) => [
      "apply_changes",
      { changes: [{ path: "f", ...change }], dryRun: true },
      { summary: expect.stringContaining(note) },
    ]),
  ]) {
    const result = await host.call(tool, args);
    expect(result.data, tool).toMatchObject(data);
    expect(result.text, tool).toContain(note);
    expect(result.text, tool).toContain("fenêtre");
  }
  expect(await host.read(`file://${at("f")}`)).toContain(note);
  expect(await host.prompt("review_file", { path: "f" })).toContain(note);
});

test("every page of a long file names its encoding", async () => {
  const files = { f: iconv.encode(RUSSIAN.repeat(50), "windows-1251") };
  const { host } = await serveFiles(files, ["--max-output", "1500"]);
  const pages = await host.pages("read_multiple_files", { paths: ["f"] });
  expect(pages.length).toBeGreaterThan(2);
  for (const { text } of pages) expect(text).toContain("read as windows-1251");
});

test("the encoding argument overrides detection, for reads and edits", async () => {
  const { host, at } = await serveFiles();
  for (const [text, saved, encoding] of [
    ["İade işlemi b", "windows-1254", "windows-1254"],
    ["no mark b", "utf16le", "UTF-16LE"],
    ["no mark, é b", "utf16be", "utf-16be"],
    ["cafÃ© b", "windows-1252", "latin1"],
    ["é b", "utf8", "utf-8"],
  ]) {
    writeFileSync(at("f"), iconv.encode(text, saved));
    const read = await host.call("read_text_file", { path: "f", encoding });
    expect([read.text, read.data]).toEqual([text, { content: text }]);
    await host.call("edit_file", { path: "f", edits: replace(" b", " ü"), encoding });
    expect(readFileSync(at("f"))).toEqual(iconv.encode(text.replace(" b", " ü"), saved));
  }
  writeFileSync(at("f"), iconv.encode("wide", "utf16be", { addBOM: true }));
  expect((await host.call("read_text_file", { path: "f", encoding: "utf-16" })).text).toBe("wide");
  writeFileSync(at("f"), "wide", "utf16le");
  expect((await host.fail("read_text_file", { path: "f" })).hint).toContain("utf-16le");
  for (const encoding of ["no-such", "base64", "utf-7", "utf-32"]) {
    const { code } = await host.fail("read_text_file", { path: "f", encoding });
    expect(code).toBe("invalid_arguments");
  }
});

test("invalid bytes are reported, and their pages join up", async () => {
  const line = Buffer.concat([Buffer.from("é日本 "), Buffer.from([0xe6, 0x97, 0x20, 0xff, 0x0a])]);
  const damaged = Buffer.concat(Array(900).fill(line));
  const { host } = await serveFiles({ damaged, real: "\ufffd" }, ["--max-output", "1500"]);
  const args = { path: "damaged", encoding: "utf-8" };
  const { text, data } = await host.call("read_text_file", args);
  expect(data.hasInvalidBytes).toBe(true);
  expect(text).toContain("Invalid bytes are shown as");
  expect(await joinPages(host, "read_text_file", args)).toBe(damaged.toString());
  expect((await host.call("read_text_file", { path: "real" })).data).toEqual({ content: "\ufffd" });
});

test("an encoding that shows only late in a file is found, and UTF-8 stays UTF-8", async () => {
  const start = "1,2\n".repeat(50_000);
  const { host } = await serveFiles({
    legacy: iconv.encode(start + RUSSIAN, "windows-1251"),
    late: `${start}${"the é".repeat(9000)}`,
    split: `${"the ".repeat(16_383)}theé and the rest`,
  });
  const read = async (args) => (await host.call("read_text_file", args)).data;
  expect(await read({ path: "legacy", tail: 1 })).toEqual({
    content: RUSSIAN.trimEnd(),
    assumedEncoding: "windows-1251",
  });
  expect(await read({ path: "split", offset: 65_532 })).toEqual({ content: "theé and the rest" });
  for (let offset = 210_000; offset < 210_006; offset++) {
    const { content, assumedEncoding } = await read({ path: "late", offset });
    expect([content.includes("the é"), assumedEncoding]).toEqual([true, undefined]);
  }
});

test("an edit of arbitrary bytes changes no other byte, or is refused", async () => {
  const { host, at } = await serveFiles();
  const noise = fc.uint8Array({ min: 1, maxLength: 60, size: "medium" });
  const encodings = fc.constantFrom(undefined, "utf-8", "windows-1252", "shift_jis", "gb18030");
  let saved = 0;
  const property = fc.asyncProperty(noise, noise, encodings, async (before, after, encoding) => {
    const around = (word) => Buffer.concat([before, Buffer.from(`   ${word} `), after]);
    writeFileSync(at("f"), around("OLD"));
    const args = { path: "f", edits: replace("OLD", "new text"), encoding };
    const { isError, _meta } = await host.client.callTool({ name: "edit_file", arguments: args });
    expect(readFileSync(at("f"))).toEqual(around(isError ? "OLD" : "new text"));
    if (isError) expect(_meta.error.code).toMatch(/^(unsupported|not_found)$/);
    else saved += 1;
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
  expect(saved).toBeGreaterThan(135);
});
