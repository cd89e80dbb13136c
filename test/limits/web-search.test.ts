import { expect, test } from "vitest";
import {
  nextForm,
  result,
  startWithProviders,
  wikipediaHit,
} from "../../servers/web/src/testing/providers.fixture.ts";
import { html, serveSite } from "../../servers/web/src/testing/site.fixture.ts";
import { MiB, shiftableClock } from "./support.ts";

test("a provider's reply of 1 MiB, and a byte more", async () => {
  const { host, search } = await startWithProviders({
    duckduckgo: ({ q }) => ({ body: result("https://a.test/").padEnd(Number(q), "<i></i>") }),
  });
  expect((await host.fail("web_search", { query: `${MiB + 1}` })).text).toMatch(/too_large.*1 MiB/);
  expect((await search({ query: `${MiB}` })).results).toHaveLength(1);
});

test("a provider has 8 s, and is then passed over for 60 s", async () => {
  const { env, advance } = shiftableClock();
  const tavily = ({ query }) => (query === "hangs" ? undefined : { json: { results: [] } });
  const { search } = await startWithProviders({ tavily, wikipedia: wikipediaHit }, [], env);
  expect((await search({ query: "hangs" })).notes).toEqual([expect.stringContaining("within 8 s")]);
  advance(50);
  expect((await search({ query: "x" })).provider).toBe("wikipedia");
  advance(11);
  expect((await search({ query: "x" })).provider).toBe("tavily");
});

test("10 requests to DuckDuckGo for one search", async () => {
  const { search, duckduckgo } = await startWithProviders({
    duckduckgo: ({ s = 0 }) => ({ body: result(`https://a.test/${s}`) + nextForm(Number(s) + 1) }),
  });
  const past = await search({ query: "x", limit: 11 });
  expect([past.results.length, duckduckgo.requests.length]).toEqual([10, 10]);
  expect(past.notes).toEqual([expect.stringContaining("first 10 pages")]);
  expect((await search({ query: "x", limit: 10 })).notes).toEqual([]);
});

test("ten times the usual searches: 30 at once, of 20 results", async () => {
  const results = Array.from({ length: 200 }, (_, index) => ({
    url: `https://a.test/${index}`,
    content: "A <b>long</b> snippet. ".repeat(100),
  }));
  const { search } = await startWithProviders({ searxng: () => ({ json: { results } }) });
  const answers = await Promise.all(
    Array.from({ length: 30 }, (_, id) => search({ query: `q${id}`, limit: 20 })),
  );
  expect(answers.map(({ results }) => results.length)).toEqual(Array(30).fill(20));
});

test("research leaves out a page after 10 s, and ranks four of ten times the usual text", async () => {
  const filler = `<p>${"Boats come and go all day, and nobody minds. ".repeat(10)}</p>`.repeat(600);
  const page = ({ url }) => html(`${filler}<p>Spring tides reach berth ${url.search}.</p>`);
  const late = () => new Promise((resolve) => setTimeout(resolve, 10_500, html("Spring tides")));
  const site = await serveSite({ "/page": page, "/late": late });
  const results = ["page?1", "page?2", "page?3", "page?4", "late"].map((path) => ({
    url: `${site.origin}/${path}`,
  }));
  const { host } = await startWithProviders({ tavily: () => ({ json: { results } }) }, [
    "--allow-host",
    site.host,
  ]);
  const { data } = await host.call("research", { query: "spring tides" });
  expect(data.unread).toEqual([
    { url: `${site.origin}/late`, reason: "It took too long to read." },
  ]);
  expect(data.passages).toHaveLength(4);
});
