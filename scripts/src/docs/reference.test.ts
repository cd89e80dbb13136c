import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, serverNames } from "../workspace.ts";
import { referenceOf } from "./reference.ts";

const folder = join(ROOT, "docs", "reference");

test.for(serverNames())("the reference of %s matches its definition", async (name) => {
  expect(readFileSync(join(folder, `${name}.md`), "utf8"), "Run: npm run docs").toBe(
    await referenceOf(name),
  );
});

test("no reference page outlives its server", () => {
  expect(readdirSync(folder).sort()).toEqual(
    serverNames()
      .map((name) => `${name}.md`)
      .sort(),
  );
});
