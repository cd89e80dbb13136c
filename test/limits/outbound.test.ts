// The defaults of an outbound request, as the weather server has them.
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, serveLoopback } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { MiB, paddedJson } from "./support.ts";

const NO_PLACE = { json: { results: [] } };

/** Each city is unknown, so `not_found` shows that the provider's reply was read. */
async function start(respond) {
  const meteo = await serveLoopback(({ url }) => respond(url.searchParams.get("name")));
  const args = ["--offline", "--provider-url", `open-meteo=${meteo.origin}`];
  const host = await launch("weather", { args });
  const ask = (city) => host.fail("get_weather", { city: String(city) });
  return { ask, codeFor: async (city) => (await ask(city)).code, requests: meteo.requests };
}

test("a request has 15 s", async () => {
  const { codeFor } = await start((seconds) => sleep(seconds * 1000, NO_PLACE));
  expect(await Promise.all([13, 16].map(codeFor))).toEqual(["not_found", "timeout"]);
});

test("a request is retried twice", async () => {
  let failures = 0;
  const { codeFor } = await start((wanted) => (failures++ < wanted ? { status: 503 } : NO_PLACE));
  expect([await codeFor(3), failures]).toEqual(["upstream_unavailable", 3]);
  failures = 0;
  expect(await codeFor(2)).toBe("not_found");
});

test("10 redirects are followed", async () => {
  const { ask, codeFor } = await start((left) =>
    left > 0 ? { status: 302, headers: { location: `/?name=${left - 1}` } } : NO_PLACE,
  );
  expect((await ask(11)).message).toContain("more than 10 times");
  expect(await codeFor(10)).toBe("not_found");
});

const replyOf = (bytes) => ({
  headers: { "content-encoding": "gzip" },
  body: gzipSync(paddedJson(Number(bytes), (padding) => ({ padding }))),
});

test("a reply has 16 MiB once decompressed", async () => {
  const { codeFor } = await start(replyOf);
  expect([await codeFor(16 * MiB + 1), await codeFor(16 * MiB)]).toEqual([
    "too_large",
    "not_found",
  ]);
});

test("a Retry-After of 10 s is waited for, and one of 11 s is passed on", async () => {
  const { ask, codeFor, requests } = await start((seconds) =>
    requests.length === 2 ? NO_PLACE : { status: 429, headers: { "retry-after": seconds } },
  );
  expect(await codeFor(10)).toBe("not_found");
  expect(await ask(11)).toMatchObject({ code: "rate_limited", hint: "Call again in 11 s." });
});

test("the cache holds 32 MiB", async () => {
  const { ask, requests } = await start(replyOf);
  const [first, second, third] = [0, 1, 2].map((extra) => 11 * MiB + extra);
  for (const bytes of [first, second, first, third, first, second]) await ask(bytes);
  expect(requests.map(({ url }) => Number(url.searchParams.get("name")))).toEqual([
    first,
    second,
    third,
    second,
  ]);
});

test("the cache holds 1,000 replies", async () => {
  const { ask, requests } = await start(() => NO_PLACE);
  for (let city = 0; city <= 1000; city += 1) await ask(city);
  await ask(1);
  expect(requests).toHaveLength(1001);
  await ask(0);
  expect(requests).toHaveLength(1002);
});
