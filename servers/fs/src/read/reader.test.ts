import { writeFileSync } from "node:fs";
import {
  makeDocx,
  makePdf,
  makeXlsx,
  makeZip,
  withDeclaredSize,
} from "@org/mcp-shared/documents/testing";
import { expect, test } from "vitest";
import { joinPages, serveFiles } from "../testing/server.fixture.ts";

const OFFICE_MAGIC = Buffer.from("d0cf11e0a1b11ae10000", "hex");

test("gives the text of documents, whatever their names", async () => {
  const { host, at } = await serveFiles({
    "a.pdf": makePdf([["Café", "two"], [], ["three"]]),
    "late.PDF": Buffer.concat([Buffer.from("junk\n"), makePdf([["late"]])]),
    unnamed: makeDocx([
      "One &amp; all",
      [
        ["a", "b"],
        ["", "d"],
      ],
      "End",
    ]),
    "c.xlsx": makeXlsx({
      Sales: [
        [],
        ["Title", "#DIV/0!"],
        [],
        [null, 0.1 + 0.2, new Date("2024-02-29"), new Date("2024-03-01T08:30Z")],
      ],
      Times: [[new Date("1899-12-30T08:30Z"), new Date("1899-12-31T06:00Z")]],
    }),
    "notes.md": "A file starts with %PDF-1.4",
  });
  const read = async (path, args) => (await host.call("read_text_file", { path, ...args })).text;
  expect(await read("a.pdf")).toBe("[Page 1]\nCafé\ntwo\n[Page 2: no text]\n[Page 3]\nthree\n");
  expect(await read("a.pdf", { startLine: 2, lineCount: 2 })).toBe("Café\ntwo");
  expect(await read("late.PDF", { tail: 1 })).toBe("late");
  expect(await read("unnamed")).toBe("One & all\n\na\tb\n\td\n\nEnd\n");
  expect(await read("c.xlsx")).toBe(
    '[Sheet "Sales"]\n2\tTitle\t#DIV/0!\n4\t\t0.3\t2024-02-29\t2024-03-01 08:30:00\n[Sheet "Times"]\n1\t08:30:00\t1900-01-01 06:00:00\n',
  );
  expect(await read("notes.md")).toBe("A file starts with %PDF-1.4");

  for (const path of ["a.pdf", "late.PDF", "unnamed"]) {
    const edits = [{ oldText: "P", newText: "Q" }];
    expect((await host.fail("edit_file", { path, edits })).message).toContain("document");
  }
  writeFileSync(at("a.pdf"), makePdf([["new"]]));
  expect(await read("a.pdf")).toBe("[Page 1]\nnew\n");
});

test("the pages of a long document add up", async () => {
  const paragraphs = Array.from({ length: 200 }, (_, index) => `Absatz ${index} über 日本`);
  const { host } = await serveFiles({ "a.docx": makeDocx(paragraphs) }, ["--max-output", "1000"]);
  const text = `${paragraphs.join("\n\n")}\n`;
  expect(await joinPages(host, "read_text_file", { path: "a.docx" })).toBe(text);
  expect(await joinPages(host, "read_multiple_files", { paths: ["a.docx"] })).toBe(
    `a.docx:\n${text}\n`,
  );
});

test("says why a document cannot be read, and keeps serving", async () => {
  const docx = makeDocx(["word ".repeat(100_000)]);
  const cases = {
    "cut.pdf": [makePdf([["a"]]).subarray(0, 200), "is damaged"],
    "locked.pdf": [makePdf([["a"]], { encrypted: true }), "is encrypted"],
    "scan.pdf": [makePdf([[]]), "may be a scan"],
    "cut.docx": [docx.subarray(0, 100), "is damaged"],
    "bomb.docx": [makeDocx([" ".repeat(129 * 1024 ** 2)]), "unpacks to more than 128 MiB"],
    "liar.docx": [withDeclaredSize(docx, 200), "is damaged"],
    "other.docx": [makeZip({ "a.xml": "<a/>" }), "in none of the formats DOCX"],
    "locked.xlsx": [
      Buffer.concat([OFFICE_MAGIC, Buffer.from("EncryptedPackage", "utf16le")]),
      "is encrypted",
    ],
    "old.doc": [
      Buffer.concat([OFFICE_MAGIC, Buffer.from("WordDocument", "utf16le")]),
      "before 2007",
    ],
  };
  const { host, at } = await serveFiles({ "fine.docx": makeDocx(["fine"]) });
  for (const [path, [bytes, cause]] of Object.entries(cases)) {
    writeFileSync(at(path), bytes);
    expect(await host.fail("read_text_file", { path }), path).toMatchObject({
      code: path === "bomb.docx" ? "too_large" : "unsupported",
      message: expect.stringContaining(cause),
    });
  }
  expect((await host.call("read_file", { path: "fine.docx" })).text).toBe("fine\n");
});
