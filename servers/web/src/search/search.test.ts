import { launch } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import {
  BLOCKED,
  exaEvent,
  result,
  startWithProviders,
  wikipediaHit,
} from "../testing/providers.fixture.ts";

const CAPPED = { status: 429, json: { error: { code: "daily_cap_reached" } } };
const HANGS = () => undefined;

test.for([
  [{}, "tavily exa duckduckgo wikipedia"],
  [{ EXA_API_KEY: "k", BRAVE_API_KEY: " " }, "exa tavily duckduckgo wikipedia"],
  [
    { SEARXNG_URL: "http://searx.test", BRAVE_API_KEY: "k" },
    "searxng brave tavily exa duckduckgo wikipedia",
  ],
])("with %j the order is %s", async ([env, order]) => {
  const host = await launch("web", { args: ["--offline"], env });
  const { providers } = JSON.parse(await host.read("web://providers"));
  expect(providers.map(({ name }) => name).join(" ")).toBe(order);
  expect((await host.fail("web_search", { query: "x" })).message).toContain("--offline");
});

test("moves on past a quota and a block, names each, and leaves them alone afterwards", async () => {
  const { host, search, tavily, exa, duckduckgo } = await startWithProviders({
    tavily: () => CAPPED,
    exa: () => ({ body: "Rate limit exceeded" }),
    duckduckgo: () => BLOCKED,
    wikipedia: ({ srsearch }) => (srsearch === "down" ? { status: 400 } : wikipediaHit()),
  });
  for (const query of ["one", "two"]) {
    expect(await search({ query })).toMatchObject({
      provider: "wikipedia",
      notes: [/^tavily.*quota/, /^exa.*quota/, /^duckduckgo.*blocked/].map((note) =>
        expect.stringMatching(note),
      ),
    });
  }
  const { code, details } = await host.fail("web_search", { query: "down" });
  expect(code).toBe("rate_limited");
  expect(details.providers.map(({ details }) => details.reason ?? details.status)).toEqual([
    "quota",
    "quota",
    "blocked",
    400,
  ]);
  expect([tavily, exa, duckduckgo].map(({ requests }) => requests.length)).toEqual([1, 1, 1]);
  expect((await host.fail("web_search", { query: "x", provider: "brave" })).message).toContain(
    "BRAVE_API_KEY",
  );
});

test("returns to a provider after the wait that it named", async () => {
  const replies = [{ ...CAPPED, json: { error: { code: "hourly_cap", retry_after_seconds: 1 } } }];
  const { search } = await startWithProviders({
    tavily: () => replies.shift() ?? { json: { results: [] } },
    wikipedia: wikipediaHit,
  });
  expect((await search({ query: "x" })).provider).toBe("wikipedia");
  await expect.poll(async () => (await search({ query: "x" })).provider).toBe("tavily");
});

test("providers that hang leave the next one time to answer, and are then left alone", async () => {
  const { search, tavily, exa } = await startWithProviders(
    { tavily: HANGS, exa: HANGS, wikipedia: wikipediaHit },
    ["--timeout=6"],
  );
  const { provider, notes } = await search({ query: "x" });
  expect(provider).toBe("wikipedia");
  expect(notes).toEqual(Array(2).fill(expect.stringContaining("did not answer within")));
  expect((await search({ query: "y" })).notes).toEqual(
    Array(2).fill(expect.stringContaining("left alone")),
  );
  expect([tavily, exa].map(({ requests }) => requests.length)).toEqual([1, 1]);
});

test("a provider that hung is still asked when no other is left", async () => {
  const { host, search } = await startWithProviders(
    { wikipedia: ({ srsearch }) => (srsearch === "hangs" ? undefined : wikipediaHit()) },
    ["--timeout=4"],
  );
  expect((await host.fail("web_search", { query: "hangs" })).code).toBe("timeout");
  expect((await search({ query: "x" })).results).toHaveLength(1);
});

test("says so when a search ends at its tenth request, or a reply is over 1 MiB", async () => {
  const { host, search, searxng } = await startWithProviders({
    searxng: ({ q, pageno }) => ({
      json: {
        results: [{ url: `https://a.test/${pageno}`, title: "a".repeat(q === "x" ? 1 : 1 << 20) }],
      },
    }),
  });
  expect(await search({ query: "x", page: 2 })).toMatchObject({
    results: [],
    notes: [expect.stringContaining("first 10 pages")],
  });
  expect(searxng.requests).toHaveLength(10);
  expect(await host.fail("web_search", { query: "large" })).toMatchObject({
    code: "too_large",
    hint: expect.stringContaining("another source"),
  });
});

test("a page beyond a provider's reach goes to the next", async () => {
  const blocks = [..."abcd"].map((id) => `Title: ${id}\nURL: https://a.test/${id}\nText: z`);
  const { search, exa } = await startWithProviders({
    tavily: () => ({ status: 500 }),
    exa: () => exaEvent(blocks.join("\n\n---\n\n")),
    duckduckgo: () => ({ body: result("https://a.test/") }),
  });
  expect((await search({ query: "x", page: 3 })).notes[0]).toContain("only the first 20");
  const { results } = await search({ query: "x", page: 2, limit: 2 });
  expect(results.map(({ title }) => title)).toEqual(["c", "d"]);
  expect(exa.requests.at(-1).body).toContain('"numResults":4');
});
