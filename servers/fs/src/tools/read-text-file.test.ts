import { appendFileSync, truncateSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { joinPages, makeFifo, PNG, serveFiles } from "../testing/server.fixture.ts";

test("selects lines", async () => {
  const { host } = await serveFiles({
    f: "1\n2\n3\n",
    crlf: "1\r\n2\r\n3",
    cr: "1\r2\r3\r",
    empty: "",
  });
  for (const [args, content] of [
    [{}, "1\n2\n3\n"],
    [{ head: 0, tail: 0 }, "1\n2\n3\n"],
    [{ head: 2 }, "1\n2"],
    [{ tail: 1 }, "3"],
    [{ tail: 9 }, "1\n2\n3"],
    [{ startLine: 2 }, "2\n3\n"],
    [{ startLine: 2, lineCount: 1 }, "2"],
    [{ path: "crlf", head: 1 }, "1"],
    [{ path: "crlf", tail: 2 }, "2\r\n3"],
    [{ path: "cr", tail: 1 }, "3"],
    [{ path: "empty", startLine: 1 }, ""],
    [{ path: "empty", tail: 1 }, ""],
  ]) {
    const { text, data } = await host.call("read_text_file", { path: "f", ...args });
    expect({ text, data }).toEqual({ text: content, data: { content } });
  }
  expect((await host.fail("read_text_file", { path: "f", startLine: 4 })).message).toContain(
    "has 3 lines",
  );
  for (const args of [
    { head: 1, tail: 1 },
    { tail: 1, startLine: 1 },
    { head: 1, lineCount: 2 },
    { head: -1 },
  ]) {
    expect((await host.fail("read_text_file", { path: "f", ...args })).code).toBe(
      "invalid_arguments",
    );
  }
});

test("reads text as people save it", async () => {
  const { host, at } = await serveFiles();
  for (const [text, encoding, addBOM] of [
    ["\ufeffmarked\n", "utf8"],
    ["the café, 5 € “net”\n", "win1252"],
    ["wide 日本\n", "utf16le", true],
    ["wide 日本\n", "utf16be", true],
    ["これは日本語の文章です。ファイルの文字コードを正しく読み取ります。\n", "shiftjis"],
    ["Это обычный текст на русском языке, который сохранили в старой кодировке.\n", "win1251"],
  ]) {
    writeFileSync(at("f"), iconv.encode(text, encoding, { addBOM }));
    expect((await host.call("read_text_file", { path: "f" })).data.content).toBe(text);
  }
});

test("refuses what is not text, and keeps serving", async () => {
  const { host, at } = await serveFiles({
    png: PNG,
    pdf: "%PDF-1.4\n",
    wide: iconv.encode("ab", "utf32le", { addBOM: true }),
    ok: "ok",
  });
  makeFifo(at("pipe"));
  for (const path of ["png", "pdf", "wide", ...Array(6).fill("pipe")]) {
    expect((await host.fail("read_text_file", { path })).code).toBe("unsupported");
  }
  expect((await host.fail("read_text_file", { path: "." })).message).toMatch(/^EISDIR/);
  expect(await host.fail("read_text_file", { path: "gone" })).toMatchObject({
    code: "not_found",
    message: expect.stringMatching(/^ENOENT/),
  });
  expect((await host.call("read_text_file", { path: "ok" })).text).toBe("ok");
});

test("reads both ends of a file that no buffer could hold", async () => {
  const { host, at } = await serveFiles({ log: "first\n".repeat(300_000) });
  truncateSync(at("log"), 5 * 1024 ** 3);
  appendFileSync(at("log"), "\nlast\n");
  expect((await host.call("read_text_file", { path: "log", tail: 1 })).text).toBe("last");
  expect(
    (await host.call("read_text_file", { path: "log", startLine: 299_999, lineCount: 2 })).text,
  ).toBe("first\nfirst");
  expect((await host.call("read_text_file", { path: "log" })).data.truncated).toBe(true);
});

test("following next gives exactly the selection", async () => {
  const { host, at } = await serveFiles({}, ["--max-output", "1000"]);
  const line = fc.tuple(
    fc.constantFrom("a", 'é"', "😀", "日本", "\t"),
    fc.constantFrom(0, 1, 30, 200, 2500),
  );
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 4, maxLength: 10 }),
    fc.constantFrom("utf8", "utf16le", "utf16be"),
    fc.constantFrom("\n", "\r\n"),
    async (shapes, encoding, ending) => {
      const lines = shapes.map(([unit, times]) => unit.repeat(times));
      const text = lines.join(ending) + ending;
      writeFileSync(at("f"), iconv.encode(text, encoding, { addBOM: encoding !== "utf8" }));
      const read = (args) => joinPages(host, "read_text_file", { path: "f", ...args });
      expect(await read({})).toBe(text);
      expect(await read({ tail: 3 })).toBe(lines.slice(-3).join(ending));
      expect(await read({ startLine: 2, lineCount: 2 })).toBe(lines.slice(1, 3).join(ending));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 25 });

  for (const [text, encoding] of [
    ["déjà vu € ".repeat(900), "win1252"],
    ["これは日本語の文章です。a".repeat(900), "shiftjis"],
  ]) {
    writeFileSync(at("f"), iconv.encode(text, encoding));
    expect(await joinPages(host, "read_text_file", { path: "f" })).toBe(text);
  }
});

test("does not pass over another tool's way to name lines", async () => {
  const { host } = await serveFiles({ f: "one\ntwo\nthree\n" });
  const { message } = await host.fail("read_text_file", { path: "f", offset: 2, limit: 1 });
  expect(message).toBe('"limit" is not an argument; did you mean "lineCount"?');
});
