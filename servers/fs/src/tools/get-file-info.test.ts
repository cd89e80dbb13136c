import { chmodSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { serveFiles } from "../testing/server.fixture.ts";

test("describes the file that a path leads to", async () => {
  const { host, at } = await serveFiles({ f: "12345" });
  chmodSync(at("f"), 0o640);
  symlinkSync("f", at("link"));
  expect((await host.call("get_file_info", { path: "link" })).text).toMatch(
    /^size: 5\ncreated: .+GMT.+\nmodified: .+\naccessed: .+\nisDirectory: false\nisFile: true\npermissions: 640$/,
  );
});
