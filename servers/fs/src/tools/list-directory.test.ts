import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { emptyFiles, joinPages, serveFiles } from "../testing/server.fixture.ts";

test("lists entries, page by page", async () => {
  const many = emptyFiles(300, (index) => `many/${1000 + index}`);
  const { host, at } = await serveFiles({ "d/": "", "a\n[DIR] b": "", ...many }, [
    "--max-output",
    "1000",
  ]);
  symlinkSync("d", at("link"));
  expect((await host.call("list_directory", { path: "." })).text).toBe(
    '[FILE] "a\\n[DIR] b"\n[DIR] d\n[FILE] link\n[DIR] many',
  );
  expect((await host.call("list_directory", { path: "d" })).data).toEqual({ content: "" });
  expect(await joinPages(host, "list_directory", { path: "many" })).toBe(
    Object.keys(many).join("\n").replaceAll("many/", "[FILE] "),
  );
});
