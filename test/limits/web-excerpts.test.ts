import { expect, test } from "vitest";
import { startWithSite, typed } from "../../servers/web/src/testing/site.fixture.ts";

const markdown = (count, part) =>
  typed("text/markdown", Array.from({ length: count }, (_, index) => part(index)).join(""));
const passagesIn = ({ data }) => data.content.split(/(?:^|\n\n)\[start_index .*\n/).slice(1);

test("an outline has 40 headings, of the first 100,000", async () => {
  const headings = (count) => markdown(count, (index) => `## ${index}\n${"a ".repeat(80)}\n`);
  const { read } = await startWithSite({
    "/40": headings(40),
    "/41": headings(41),
    "/many": markdown(100_001, (index) => (index < 99_998 ? "## a\n" : `# ${index + 1}\n`)),
  });
  expect((await read("/40")).data.outline).toHaveLength(40);
  expect((await read("/41")).data.outline).toHaveLength(21);
  expect((await read("/many")).data.outline.map(({ title }) => title)).toEqual(["99999", "100000"]);
});

test("an outline takes a fifth of --max-output", async () => {
  const page = markdown(40, (index) => `## ${index} ${"title ".repeat(40)}\n`);
  const { read } = await startWithSite({ "/": page }, ["--max-output=10000"]);
  const { length } = JSON.stringify((await read("/")).data.outline);
  expect(length).toBeGreaterThan(1000);
  expect(length).toBeLessThanOrEqual(2000);
});

test("a query gives 12 passages, of 600 characters or 2,000 with code", async () => {
  const words = (count) => "a few words ".repeat(count);
  const { read } = await startWithSite({
    "/13": markdown(13, (index) => `## Part ${index}\n\nThe tide.\n\n`),
    "/prose": markdown(1, () => `tide ${words(200)}`),
    "/code": markdown(1, () => `\`\`\`\ntide\n${`${words(1)}\n`.repeat(300)}\`\`\``),
  });
  expect(passagesIn(await read("/13", { query: "tide" }))).toHaveLength(12);
  for (const [path, most] of Object.entries({ "/prose": 600, "/code": 2000 })) {
    const [{ length }] = passagesIn(await read(path, { query: "tide" }));
    expect(length).toBeGreaterThan(most * 0.8);
    expect(length).toBeLessThanOrEqual(most);
  }
});
