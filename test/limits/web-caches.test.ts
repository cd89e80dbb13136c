import { launch, serveLoopback } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import {
  startWithProviders,
  wikipediaHit,
} from "../../servers/web/src/testing/providers.fixture.ts";
import { shiftableClock } from "./support.ts";

/** Every page is `body`. `downloads` reads one, and lists the requests that this took. */
async function start(body, env) {
  const site = await serveLoopback(({ url }) => ({
    body: url.pathname === "/robots.txt" ? "" : body,
  }));
  const host = await launch("web", { args: ["--offline", "--allow-host", site.host], env });
  return async function downloads(page) {
    await host.call("fetch", { url: `${site.origin}/${page}` });
    return site.requests.splice(0).map(({ url }) => url.pathname);
  };
}

test.for([
  ["200 pages", 200, 10],
  ["32 Mi characters", 4, 8 * 1024 * 1024 - 100],
])("the cache keeps %s", async ([, count, length]) => {
  const downloads = await start("a".repeat(length));
  for (let page = 0; page < count; page += 1) await downloads(page);
  expect(await downloads(0)).toEqual([]);
  await downloads(count);
  expect(await downloads(1)).toEqual(["/1"]);
});

test("a page is kept for 5 minutes, and robots.txt for an hour", async () => {
  const { env, advance } = shiftableClock();
  const downloads = await start("a", env);
  expect(await downloads("a")).toEqual(["/robots.txt", "/a"]);
  advance(290);
  expect(await downloads("a")).toEqual([]);
  advance(11);
  expect(await downloads("a")).toEqual(["/a"]);
  advance(3590 - 301);
  expect(await downloads("b")).toEqual(["/b"]);
  advance(11);
  expect(await downloads("c")).toEqual(["/robots.txt", "/c"]);
});

test("a provider's reply is kept for 10 minutes", async () => {
  const { env, advance } = shiftableClock();
  const { search, wikipedia } = await startWithProviders({ wikipedia: wikipediaHit }, [], env);
  for (const [seconds, requests] of [
    [0, 1],
    [590, 1],
    [11, 2],
  ]) {
    advance(seconds);
    await search({ query: "x" });
    expect(wikipedia.requests).toHaveLength(requests);
  }
});
