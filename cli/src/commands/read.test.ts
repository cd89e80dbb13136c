import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serveLoopback, tempFolder } from "@org/mcp-shared/testing";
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

test("does not wait for a reply whose stream has ended", async () => {
  const { origin } = await serveLoopback(({ body }) => {
    const { id, method, params } = JSON.parse(body || "{}");
    if (method !== "initialize" && method !== "resources/read") return { status: 202 };
    const result = { ...params, serverInfo: params.clientInfo, capabilities: { resources: {} } };
    const reply = method === "initialize" ? JSON.stringify({ jsonrpc: "2.0", id, result }) : "";
    return { headers: { "content-type": "text/event-stream" }, body: `data: ${reply}\n\n` };
  });
  expect(await runCli(["read", "a:b", "--era", "legacy", "--url", origin])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The reply broke off"),
  });
});
