import { expect, test } from "vitest";
import { startWithSite, typed } from "../testing/site.fixture.ts";

const filler = "Nothing of note is said in this paragraph.\n\n".repeat(150);
const option = "## net.retry\n\nThe default is 3.\n\nHow many times to retry a network error.";
const MANUAL = `# Manual\n\n${filler}${option}\n\n## Targets\n
The gnu tools for linux on arm, and arm linux with gnu.\n\n## Builds\n
Builds for arm-linux-gnu have needed a kernel of 4.20 or later since the last release.`;

test("finds a fact by its words, its exact name or its link", async () => {
  const { read } = await startWithSite({ "/": typed("text/markdown", MANUAL) });
  const start = MANUAL.indexOf(option);
  expect((await read("/", { query: "default network retry" })).data.content).toBe(
    `[start_index ${start}, in "net.retry"]\n${option}`,
  );
  expect((await read("/", { query: "arm-linux-gnu" })).data.content).toMatch(/^.*in "Builds"/);
  expect((await read("/#netretry")).data.note).toContain(`start_index ${start}.`);
  expect((await read("/#%zz")).data.note).toBeUndefined();
});
