import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { ourServer, runCli } from "../testing/cli.fixture.ts";

test("prints a resource as safe text, or with --raw as it is", async () => {
  const text = "one\r\n\x1b[1mtwo";
  const folder = tempFolder({ "a.txt": text });
  const read = (name, ...flags) =>
    runCli(["read", pathToFileURL(join(folder, name)).href, ...flags, ...ourServer("fs", folder)]);
  expect((await read("a.txt")).stdout).toBe("one\n\\u001b[1mtwo\n");
  expect((await read("a.txt", "--raw")).stdout).toBe(text);
  expect(await read("b.txt")).toMatchObject({ code: 1, stderr: expect.stringContaining("b.txt") });
});
