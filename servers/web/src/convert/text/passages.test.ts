import fc from "fast-check";
import { expect, test } from "vitest";
import { findHeadings } from "./markdown-syntax.ts";
import { buildOutline } from "./outline.ts";
import { splitIntoPassages } from "./passages.ts";

test("a cut table keeps its header, and cut code its fences", () => {
  const table = `| Day | Level |\n| --- | --- |\n${"| Monday | 2.1 |\n".repeat(100)}`;
  const code = `\`\`\`py\n${"    tide()\n".repeat(500)}\`\`\``;
  for (const [markdown, shape] of [
    [table, /^\| Day \| Level \|\n\| --- \| --- \|(\n\| Monday \| 2\.1 \|)+$/],
    [code, /^```py\n( {4}tide\(\)\n)+```$/],
  ]) {
    const passages = splitIntoPassages(markdown);
    expect(passages.length).toBeGreaterThan(1);
    for (const { text } of passages) expect(text).toMatch(shape);
  }
});

test("every word is in exactly one passage, which starts no later than the word", () => {
  const lead = fc.constantFrom(
    "",
    "\n",
    "\n\n",
    "\n# ",
    "\n```\n",
    "\n  ",
    "\r\n",
    "z ".repeat(350),
  );
  const property = fc.property(fc.array(lead, { maxLength: 30 }), (leads) => {
    const markdown = leads.map((text, index) => `${text}w${index}x `).join("");
    const passages = splitIntoPassages(markdown);
    for (const word of markdown.match(/w\d+x/g) ?? []) {
      const holders = passages.filter(({ text }) => text.includes(word));
      expect(holders).toHaveLength(1);
      expect(holders[0].offset).toBeLessThanOrEqual(markdown.indexOf(word));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("an outline that is too long loses its deep levels, and then spans the page thinly", () => {
  const titles = (markdown) =>
    buildOutline(markdown, findHeadings(markdown), 8000).map(({ title }) => title);
  expect(titles(`# [A](b)\n${"### c\n".repeat(50)}## D\\_\n`)).toEqual(["A", "D_"]);
  expect(titles("# [\\[T\\]](b)\n# C")).toEqual(["[T]", "C"]);
  const flat = Array.from({ length: 100 }, (_, index) => `## ${index}\n`).join("");
  expect(titles(flat)).toEqual(Array.from({ length: 25 }, (_, index) => String(index * 4)));
});
