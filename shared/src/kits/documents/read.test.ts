import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError, UnsupportedInputError } from "../workers/index.ts";
import { makeDocx, makePdf, makeXlsx } from "./documents.fixture.ts";
import { makeEpub, makeOpenDocument, makePptx, textShape } from "./formats.fixture.ts";
import { htmlLines, readDocument } from "./index.ts";

test("HTML gives what a reader sees, with the lines of its source", async () => {
  const html =
    "<style>p{}</style>\n<h1>Caf&eacute;</h1><script>a\nb</script>\n<p>\n  re<b>fund</b> &amp;\n more" +
    "<table><tr><td></td><td><p>a</p>\n<p>b</p><td>c<tr><td>d</table>";
  expect((await htmlLines(html)).filter(({ text }) => text)).toEqual([
    { text: "Café", line: 2 },
    { text: "refund &", line: 5 },
    { text: "more", line: 6 },
    { text: "\ta b\tc", line: 6 },
    { text: "d", line: 7 },
  ]);
});

test("a document with broken bytes is read or refused, and nothing else", async () => {
  const samples = [
    makePdf([["one"]]),
    makeDocx(["one"]),
    makePptx([{ shapes: textShape("one") }]),
    makeOpenDocument("text", "<text:p>one</text:p>"),
    makeEpub(["one"]),
    makeXlsx({ S: [["one", 1]] }),
  ];
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 }),
    async (sample, changes) => {
      const bytes = Buffer.from(sample);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const outcome = await readDocument(bytes).catch((error) => error);
      expect([Array, UnsupportedInputError, LimitError]).toContain(outcome.constructor);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
});
