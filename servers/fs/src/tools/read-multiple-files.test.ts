import { expect, test } from "vitest";
import { serveFiles, whole } from "../server.fixture.ts";

test("reads in order, reports failures in place and resumes inside a file", async () => {
  const files = { a: "A", empty: "", lines: "é😀 line\n".repeat(700), giant: "😀x".repeat(3000) };
  const { host } = await serveFiles(files, ["--max-output", "1500"]);
  const { text } = await host.call("read_multiple_files", { paths: ["a", "gone", "a"] });
  expect(text).toMatch(/^a:\nA\n\n---\ngone: Error - ENOENT.*\n---\na:\nA\n$/);

  const paths = ["lines", "empty", "giant", "a"];
  expect(await whole(host, "read_multiple_files", { paths })).toBe(
    paths.map((path) => `${path}:\n${files[path]}\n`).join("\n---\n"),
  );
});
