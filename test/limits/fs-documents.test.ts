import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  makeDocx,
  makePdf,
  makeXlsx,
  makeZip,
} from "../../shared/src/kits/documents/documents.fixture.ts";
import { expectRefusal, serveFiles } from "./fs.fixture.ts";
import { MiB, times } from "./support.ts";

const lastLine = async (host, path) => (await host.call("read_text_file", { path, tail: 1 })).text;
const expectTooLarge = (host, path, cause) =>
  expectRefusal(host, "read_text_file", { path }, "too_large", cause);

/** A PDF whose pages all draw one compressed stream. */
function repeatingPdf(pages, drawing) {
  const stream = deflateSync(drawing).toString("latin1");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages}/Kids[${times(pages, (at) => `${at + 4} 0 R`).join(" ")}]>>`,
    `<</Filter/FlateDecode/Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ...times(pages, () => "<</Type/Page/Parent 2 0 R/Contents 3 0 R>>"),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`, "latin1");
}

/** A DOCX whose XML unpacks to `size` bytes, nearly all in a part that holds no text. */
function paddedDocx(size) {
  const main = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const text = `<w:document xmlns:w="${main}"><w:body><w:p><w:r><w:t>end</w:t></w:r></w:p></w:body></w:document>`;
  return makeZip({ "word/document.xml": text, "other.xml": " ".repeat(size - text.length) });
}

test("a PDF of 1,000 pages, a DOCX of 20,000 paragraphs and an XLSX of 100,000 rows", async () => {
  const words = (at) => `Some ordinary words, as many as one line of a report holds, number ${at}`;
  const { host } = await serveFiles({
    "a.pdf": makePdf(times(1000, (page) => times(50, (at) => words(page * 50 + at)))),
    "a.docx": makeDocx(times(20_000, words)),
    "a.xlsx": makeXlsx({ Sheet: times(100_000, (at) => ["name", 1.5, at, "north", 2, at]) }),
  });
  expect(await lastLine(host, "a.pdf")).toBe(words(49_999));
  expect(await lastLine(host, "a.docx")).toBe(words(19_999));
  expect(await lastLine(host, "a.xlsx")).toBe("100000\tname\t1.5\t99999\tnorth\t2\t99999");
});

test("a document of 64 MiB", async () => {
  const pdf = makePdf([["end"]]);
  const padded = (size) => Buffer.concat([pdf, Buffer.alloc(size - pdf.length, " ")]);
  const { host } = await serveFiles({
    "fits.pdf": padded(64 * MiB),
    "over.pdf": padded(64 * MiB + 1),
  });
  expect(await lastLine(host, "fits.pdf")).toBe("end");
  await expectTooLarge(host, "over.pdf", /64 MiB/);
});

test("128 MiB of unpacked XML", async () => {
  const files = { "fits.docx": paddedDocx(128 * MiB), "over.docx": paddedDocx(128 * MiB + 1) };
  const { host } = await serveFiles(files);
  await expectTooLarge(host, "over.docx", /128 MiB/);
  expect(await lastLine(host, "fits.docx")).toBe("end");
});

test("16 million characters of text", async () => {
  // Each paragraph is followed by two line breaks, and the last by one.
  const docx = (last) => makeDocx([...times(1600, (at) => "x".repeat(at ? 9998 : 9994)), last]);
  const { host } = await serveFiles({ "fits.docx": docx("end"), "over.docx": docx("end.") });
  expect(await lastLine(host, "fits.docx")).toBe("end");
  await expectTooLarge(host, "over.docx", /16000000 characters/);
});

test("a parser is stopped at 512 MiB of heap, or 256 MiB of buffers", async () => {
  const { host } = await serveFiles({
    "heap.docx": makeDocx(times(1_000_000, () => "x")),
    "buffers.pdf": repeatingPdf(1, Buffer.alloc(1024 * MiB, " ")),
    "a.pdf": makePdf([["end"]]),
  });
  for (const path of ["heap.docx", "buffers.pdf"]) await expectTooLarge(host, path, /memory/);
  expect(await lastLine(host, "a.pdf")).toBe("end");
});

test("a parser is stopped after 60 s", async () => {
  const files = { "slow.pdf": repeatingPdf(10_000, "0 0 m\n".repeat(500_000)) };
  const { host } = await serveFiles(files, ["--timeout", "120"]);
  const call = { name: "read_text_file", arguments: { path: "slow.pdf" } };
  const { _meta } = await host.client.callTool(call, { timeout: 120_000 });
  expect(_meta.error).toMatchObject({
    code: "too_large",
    message: expect.stringContaining("60 s"),
  });
  expect((await host.call("list_directory", { path: "." })).text).toContain("slow.pdf");
});
