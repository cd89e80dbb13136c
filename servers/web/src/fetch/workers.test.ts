import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { html, startWithSite } from "../testing/site.fixture.ts";

/**
 * This page is within every size limit, but is slow: each level reads all the text below it again.
 */
const SLOW = "<span>".repeat(500) + "<i>a</i>".repeat(150_000);

test("refuses pages past a limit, and keeps serving", async () => {
  const { read, refuse } = await startWithSite({
    "/deep": html("<div>".repeat(511)),
    "/wide": html("<br>".repeat(300_000)),
    "/feed": html(`<rss>${"<a/>".repeat(200_000)}</rss>`),
    "/links": html(`<base href="/${"a".repeat(9000)}/">${"<a href=b>c</a>".repeat(3000)}`),
    "/spans": html(`<table><tr>${"<td colspan=1000>a".repeat(99)}${"<tr><td>b".repeat(999)}`),
    "/bomb": { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(11 << 20)) },
    "/endless": (_request, response) => {
      const pour = () => response.write("a".repeat(1 << 20), (error) => error || pour());
      pour();
    },
    "/fine": html(`${"<div>".repeat(510)}fine`),
  });
  const causes = {
    "/deep": "512 deep",
    "/wide": "200000 elements",
    "/feed": "200000 elements",
    "/links": "16000000 characters",
    "/spans": "16000000 characters",
    "/bomb": "10 MiB",
    "/endless": "10 MiB",
  };
  for (const [path, cause] of Object.entries(causes)) {
    const message = expect.stringContaining(cause);
    expect(await refuse(path)).toMatchObject({ code: "too_large", message });
  }
  expect((await read("/fine")).data.content).toBe("fine");
});

test("a slow page stalls no other call, and cancelling it frees its thread", async () => {
  const { host, site, read, hits } = await startWithSite(
    { "/slow": html(SLOW), "/a": html("<p>a"), "/b": html("<p>b") },
    // This is shorter than a job's time limit, so a call that waited for a slow job would fail.
    ["--timeout", "12"],
  );
  const canceller = new AbortController();
  const startSlow = (id) =>
    host.call("fetch", { url: `${site.origin}/slow?${id}` }, { signal: canceller.signal }).then(
      () => "finished",
      () => (canceller.signal.aborted ? "cancelled" : "failed"),
    );
  const slow = [startSlow(0)];
  await expect.poll(() => hits("/slow")).toBe(1);
  expect((await read("/a")).data.content).toBe("a");

  slow.push(...[1, 2, 3].map(startSlow));
  await expect.poll(() => hits("/slow")).toBe(4);
  const queued = read("/b");
  await expect.poll(() => hits("/b")).toBe(1);
  canceller.abort();
  expect((await queued).data.content).toBe("b");
  expect(await Promise.all(slow)).toEqual(Array(4).fill("cancelled"));
});

test("a slow drip ends in a timeout, and other calls go on meanwhile", async () => {
  const drip = (_request, response) => {
    const timer = setInterval(() => response.write("a"), 50);
    response.on("close", () => clearInterval(timer));
  };
  const { read, refuse } = await startWithSite({ "/drip": drip, "/a": { body: "a" } }, [
    "--timeout=3",
  ]);
  const dripping = refuse("/drip");
  expect((await read("/a")).data.content).toBe("a");
  expect((await dripping).code).toBe("timeout");
});
