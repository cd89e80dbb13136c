import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, serverNames } from "../workspace/index.ts";
import { generatedFiles } from "./generated.ts";

const folder = join(ROOT, "docs", "reference");

test.for(generatedFiles())("$path matches its server's definition", async ({ path, make }) => {
  expect(readFileSync(join(ROOT, path), "utf8"), "Run: npm run docs").toBe(await make());
});

test.for(serverNames())("the MCP registry would take the name and description of %s", (name) => {
  expect(
    JSON.parse(readFileSync(join(ROOT, "servers", name, "server.json"), "utf8")),
  ).toMatchObject({
    name: expect.stringMatching(/^[a-z\d.-]+\/[\w.-]+$/i),
    description: expect.stringMatching(/^.{1,100}$/),
  });
});

test("no reference page outlives its server", () => {
  expect(readdirSync(folder).sort()).toEqual(
    serverNames()
      .map((name) => `${name}.md`)
      .sort(),
  );
});
