import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { redirect, startWithSite, typed } from "../../servers/web/src/testing/site.fixture.ts";
import { MiB } from "./support.ts";

const FINE = { "/fine": { body: "fine" } };

test("a download of 10 MiB once decompressed, and a byte more", async () => {
  const packed = (size) => ({
    headers: { "content-encoding": "gzip" },
    body: gzipSync("a".repeat(size)),
  });
  const { read, refuse } = await startWithSite({
    "/at": packed(10 * MiB),
    "/past": packed(10 * MiB + 1),
  });
  expect((await refuse("/past")).text).toMatch(/too_large.*10 MiB/);
  expect((await read("/at")).data.totalLength).toBe(10 * MiB);
});

test("an image of 3.5 MiB, and a byte more", async () => {
  const png = (size) => typed("image/png", Buffer.alloc(size, "89504e470d0a1a0a", "hex"));
  const { read, refuse } = await startWithSite({
    "/at": png(3.5 * MiB),
    "/past": png(3.5 * MiB + 1),
  });
  expect((await refuse("/past")).text).toMatch(/too_large.*3\.5 MiB/);
  expect(Buffer.from((await read("/at")).content[1].data, "base64").length).toBe(3.5 * MiB);
});

test("10 redirects, and 11", async () => {
  const hops = Array.from({ length: 11 }, (_, hop) => [
    `/${hop + 1}`,
    redirect(hop ? `/${hop}` : "/fine"),
  ]);
  const { read, refuse } = await startWithSite({ ...FINE, ...Object.fromEntries(hops) });
  expect((await refuse("/11")).text).toMatch(/upstream_unavailable.*10/);
  expect((await read("/10")).data.content).toBe("fine");
});

test("a download that takes over 20 s", async () => {
  const { read, refuse } = await startWithSite({
    ...FINE,
    "/stuck": (_request, response) => void response.write("a"),
  });
  expect((await refuse("/stuck")).text).toMatch(/timeout.*within 20 s/);
  expect((await read("/fine")).data.content).toBe("fine");
});

test("a robots.txt is obeyed up to 512 KiB", async () => {
  const head = "User-agent: *\n";
  const last = "\nDisallow: /within\n";
  const body = `${head.padEnd(512 * 1024 - last.length, "#")}${last}Disallow: /fine\n`;
  const { read, refuse } = await startWithSite({ ...FINE, "/robots.txt": { body } });
  expect((await refuse("/within")).code).toBe("permission_denied");
  expect((await read("/fine")).data.content).toBe("fine");
});
