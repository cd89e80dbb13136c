import { expect, test } from "vitest";
import { serveFiles } from "../testing/server.fixture.ts";

test("each prompt carries the user's own files", async () => {
  const files = { "src/a.ts": "```\ncode\n", ".git/HEAD": "", long: "é".repeat(1500) };
  const { host } = await serveFiles(files, ["--max-output", "1000"]);
  expect(await host.prompt("explain_project")).toContain("```\nlong\nsrc/\nsrc/a.ts\n```");
  expect(await host.prompt("suggest_libraries", { path: "src", goal: "dates" })).toMatch(
    /dates.*```\na\.ts\n/s,
  );
  expect(await host.prompt("review_file", { path: "src/a.ts" })).toContain("````\n```\ncode\n````");
  expect(await host.prompt("review_file", { path: "long" })).toContain(
    '{"path":"long","offset":1200}',
  );
  await expect(host.prompt("review_file", { path: "../x" })).rejects.toThrow("Access denied");
});
