import { expect, test } from "vitest";
import { ourServer, runCli } from "../testing/cli.fixture.ts";

const prompt = (word) =>
  runCli(["prompt", "what_to_pack", word, ...ourServer("weather", "--offline")]);

test("prints a prompt's messages, and refuses a misspelt argument", async () => {
  expect((await prompt("city=New York")).stdout).toMatch(/^user: .*New York/s);
  expect(await prompt("ciyt=Oslo")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('did you mean "city"'),
  });
});
