import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { expectRefusal, serveFiles } from "./fs.fixture.ts";
import { MiB } from "./support.ts";

test("an archive may unpack to 1 GiB", async () => {
  const fits = Buffer.concat(Array(1024).fill(gzipSync("x\n".repeat(MiB / 2))));
  const over = Buffer.concat([fits, gzipSync("x")]);
  const { host } = await serveFiles({ "fits.gz": fits, "over.gz": over });
  expect((await host.call("read_text_file", { path: "fits.gz", tail: 1 })).text).toBe("x");
  await expectRefusal(host, "read_text_file", { path: "over.gz" }, "too_large", /1 GiB/);
});

test("an archive may have 100,000 entries", async () => {
  const cwd = tempFolder({ "d/": "" });
  const header = execFileSync("tar", ["c", "--format=ustar", "d"], { cwd }).subarray(0, 512);
  const repeated = (count) => Buffer.concat(Array(count).fill(header));
  const { host } = await serveFiles({
    "fits.tar": repeated(100_000),
    "over.tar": repeated(100_001),
  });
  expect((await host.call("list_directory", { path: "fits.tar" })).text).toBe("[DIR] d");
  await expectRefusal(host, "list_directory", { path: "over.tar" }, "too_large", /100,000/);
});
