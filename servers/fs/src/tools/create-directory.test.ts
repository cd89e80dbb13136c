import { expect, test } from "vitest";
import { readTree, serveFiles } from "../testing/server.fixture.ts";

test("makes parents, accepts a directory that exists and refuses a file", async () => {
  const { host, root } = await serveFiles({ f: "" });
  for (const path of ["a/b", "a"]) {
    expect((await host.call("create_directory", { path })).text).toBe(
      `Successfully created directory ${path}`,
    );
  }
  expect((await host.fail("create_directory", { path: "f" })).code).toBe("already_exists");
  expect(readTree(root)).toEqual({ a: { b: {} }, f: "" });
});
