import { expect, test } from "vitest";
import { serveFiles } from "../testing/server.fixture.ts";

test("is another name for read_text_file", async () => {
  const { host } = await serveFiles({ f: "1\n2\n3\n" });
  expect((await host.call("read_file", { path: "f", head: 2 })).data).toEqual({ content: "1\n2" });
});
