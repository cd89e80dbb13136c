import { symlinkSync } from "node:fs";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";

test("lists the usable directories, and a link under both of its paths", async () => {
  const home = tempFolder({ "a/f": "A", "b/": "" });
  symlinkSync("a", `${home}/link`);
  const host = await launch("fs", { args: ["~/link", "~/gone", "~/b:ro"], env: { HOME: home } });
  expect((await host.call("list_allowed_directories")).text).toBe(
    `Allowed directories:\n${home}/link\n${home}/a\n${home}/b (read-only)`,
  );
  expect(host.stderr).toContain(`Skipped ${home}/gone`);
  for (const path of ["f", "~/link/f", "~/a/f"]) {
    expect((await host.call("read_text_file", { path })).text).toBe("A");
  }
});
