// Peak memory under loads that a server must not let grow without bound, and the time of long code.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RawClient } from "../../../shared/src/testing/raw-client.ts";
import { prose } from "../support/corpus.ts";
import { interleave, serverScript, startServer, startSite, time } from "../support/harness.ts";
import { asTime } from "../support/ratios.ts";

const asPeak = (name, { process }) => {
  const [, kib] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${process.pid}/status`, "utf8"));
  return { name, value: (kib * 1024) / 1e6, unit: "MB at the peak", atMost: 500 };
};

/** Sends all the calls at once, waits `stallMs` without reading, and then checks every reply. */
async function burst(name, server, args, calls, stallMs = 0) {
  const raw = new RawClient(serverScript(server), args, { PATH: process.env.PATH });
  await raw.initialize("2025-11-25");
  raw.process.stdout.pause();
  for (const [index, params] of calls.entries()) {
    raw.send({ id: `call ${index}`, method: "tools/call", params });
  }
  await sleep(stallMs);
  raw.process.stdout.resume();
  for (const _ of calls) {
    const { result, error } = await raw.receive();
    assert.ok(result && !result.isError, JSON.stringify(error ?? result.content));
  }
  const result = asPeak(name, raw);
  raw.process.stdin.end();
  await raw.exited;
  return result;
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

async function withSite(html, work) {
  const { host, close } = await startSite(({ url }, response) => {
    if (url === "/robots.txt") return response.writeHead(404).end();
    response.setHeader("content-type", "text/html; charset=utf-8").end(html(url));
  });
  try {
    return await work(`http://${host}`, ["--offline", "--allow-host", host, "--timeout", "900"]);
  } finally {
    close();
  }
}

function articleOf(megabytes) {
  const paragraph = `<p>${prose(1, 6).replaceAll("\n", ". ")} <a href="/more">More</a></p>\n`;
  const body = paragraph.repeat((megabytes * 1e6) / paragraph.length);
  return Buffer.from(`<title>Long</title><article><h1>Long</h1>${body}</article>`);
}

export const CASES = {
  async "A host that stops reading"(root) {
    writeFileSync(join(root, "a.txt"), "a line of text\n".repeat(2500));
    writeFileSync(join(root, "a.bin"), Buffer.alloc(3_000_000));
    const stalled = (what, count, name, path) =>
      burst(
        `A host that sends ${count} reads of ${what}, and reads nothing for 10 s`,
        "fs",
        [root, "--state-dir", join(root, "../state")],
        times(count, () => ({ name, arguments: { path } })),
        10_000,
      );
    return [
      await stalled("37 kB", 20_000, "read_text_file", "a.txt"),
      await stalled("3 MB", 200, "read_media_file", "a.bin"),
    ];
  },

  async "100 large pages at once"() {
    const results = [];
    for (const megabytes of [0.45, 5]) {
      const page = articleOf(megabytes);
      const fetchAll = (origin, args) =>
        burst(
          `100 pages of ${megabytes} MB at once`,
          "web",
          args,
          times(100, (index) => ({ name: "fetch", arguments: { url: `${origin}/${index}` } })),
        );
      results.push(await withSite(() => page, fetchAll));
    }
    return results;
  },

  "Highlighted code of 12,000 lines, beside 1,200": () => {
    const line = '<span class="line"><span class="k">let</span> <span>x</span> = 1;</span>\n';
    const html = (url) =>
      `<main><pre>${line.repeat(Number.parseInt(url.slice(1), 10))}</pre></main>`;
    return withSite(html, async (origin, args) => {
      const server = await startServer(serverScript("web"), args);
      let fetches = 0;
      const measure = (lines) => () =>
        time(async () => {
          const { totalLength } = await server.call("fetch", {
            url: `${origin}/${lines}?${fetches++}`,
          });
          assert.ok(totalLength >= lines * "let x = 1;\n".length);
        });
      const [long, short] = await interleave(5, measure(12_000), measure(1200));
      await server.stop();
      return { ...asTime(long, short), atMost: 15 };
    });
  },
};
