import { linkSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { serveFiles } from "./fs.fixture.ts";
import { MiB } from "./support.ts";

const LINE = "Some ordinary words, as many as one line of a long report has.\n\n";

/** Calls again for as long as files wait to be indexed. */
async function searchAll(host, path) {
  const { data } = await host.call("search_docs", { query: "needle", path });
  return data.incomplete ? searchAll(host, path) : data;
}

test.for([
  ["prose", LINE],
  ["short lines", "1234567\n"],
  ["a table of digits", `${"1,2,3,4,".repeat(4).slice(0, -1)}\n`],
])("a text file of 16 MiB, of %s", async ([, line]) => {
  const fits = `${line.repeat((16 * MiB) / line.length).slice(8)}needle.\n`;
  const { host, at } = await serveFiles({ "fits.txt": fits, "over.txt": `${fits}.` });
  expect(await searchAll(host, ".")).toMatchObject({
    results: [{ path: at("fits.txt") }],
    skipped: { files: [{ path: at("over.txt"), reason: "is larger than 16 MiB" }] },
  });
});

test("an index of 384 MiB", async () => {
  // This takes about 3 MiB of the index.
  const text = `${LINE.repeat(MiB / LINE.length)}needle\n`;
  const { host, at } = await serveFiles({ "other/a.txt": text, "other/b.txt": `${text}.` });
  mkdirSync(at("many"));
  for (let index = 0; index < 140; index++) linkSync(at("other/a.txt"), at(`many/${index}.txt`));
  const { searched, skipped } = await searchAll(host, "many");
  expect(searched).toBeGreaterThan(110);
  expect(searched + skipped.count).toBe(140);
  expect(skipped.files[0].reason).toContain("does not fit the index of 384 MiB");
  expect(await searchAll(host, "other")).toMatchObject({ searched: 2, results: { length: 2 } });
});
