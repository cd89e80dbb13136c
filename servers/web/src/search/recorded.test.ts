import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { NOTHING, startWithProviders } from "../testing/providers.fixture.ts";

const MARKUP = /uddg=|y\.js|<\/?(b|strong|span)\b|&(amp|quot|#x27);|\*\*|```|## /;

/** Starts `provider`, which answers each query with the file of that name. */
async function replay(context, provider, env = {}) {
  const folder = referenceFile(context, "web/replies");
  const respond = ({ q, query, srsearch, params, vqd }) => {
    const name = q ?? query ?? srsearch ?? params?.arguments.query;
    const status = name?.includes("422") ? 422 : name?.includes("blocked") ? 202 : 200;
    return vqd ? NOTHING : { status, body: readFileSync(`${folder}/${name}`) };
  };
  const { host, search } = await startWithProviders({ [provider]: respond }, [], env);
  return {
    refuse: (query) => host.fail("web_search", { query }),
    async expectResults(query, count, first = {}) {
      const data = await search({ query, limit: count || 20 });
      expect(data.results, query).toHaveLength(count);
      if (count > 0) expect(data.results[0], query).toMatchObject(first);
      expect(JSON.stringify(data.results), query).not.toMatch(MARKUP);
      return data;
    },
  };
}

const startingWith = (text) => expect.toSatisfy((value) => value.startsWith(text));

test("DuckDuckGo", async (context) => {
  const { expectResults, refuse } = await replay(context, "duckduckgo");
  for (const name of ["page1-direct-links", "ads-redirect-links", "get-2025"]) {
    const { results } = await expectResults(`ddg-${name}.html`, 10);
    expect(results.filter(({ snippet }) => snippet === "")).toEqual([]);
  }
  const { results } = await expectResults("ddg-page2.html", 14);
  expect(results.map(({ date }) => date)).toContain("2026-02-13");
  const { notes } = await expectResults("ddg-did-you-mean.html", 10);
  expect(notes).toEqual(['Includes results for "Nikola Tesla".']);
  await expectResults("ddg-no-more-results.html", 0);
  expect((await refuse("ddg-blocked.html")).details.reason).toBe("blocked");
});

test("Wikipedia", async (context) => {
  const { expectResults, refuse } = await replay(context, "wikipedia");
  await expectResults("wikipedia-search.json", 10, {
    url: "https://en.wikipedia.org/wiki/Python_(programming_language)",
    snippet: startingWith("Python is a high-level"),
  });
  expect((await refuse("wikipedia-error.json")).message).toContain("search is disabled");
});

test("Brave", async (context) => {
  const { expectResults, refuse } = await replay(context, "brave", {
    BRAVE_API_KEY: "brave-key-1",
  });
  await expectResults("brave-web.json", 20, {
    title: '"Hello, World!" program - Wikipedia',
    snippet: startingWith('A "Hello, World!" program is usually'),
    date: "2024-12-27",
  });
  expect((await refuse("made-brave-422-bad-key.json")).message).toContain("BRAVE_API_KEY");
});

test("Tavily", async (context) => {
  const { expectResults } = await replay(context, "tavily");
  await expectResults("tavily-search.json", 5, { snippet: startingWith("AI Agent Insider.") });
  await expectResults("tavily-include-domains.json", 5, {
    url: "https://arxiv.org/abs/2507.13043",
  });
});

test("Exa gives the same results with a key and without", async (context) => {
  const keyed = await replay(context, "exa", { EXA_API_KEY: "exa-key-1" });
  const keyless = await replay(context, "exa");
  const first = { url: "https://www.ruby-lang.org/en/", snippet: startingWith("Ruby Programming") };
  const { results } = await keyed.expectResults("exa-highlights.json", 3, first);
  expect((await keyless.expectResults("made-exa-mcp.sse.txt", 3)).results).toEqual(results);
  await keyed.expectResults("exa-no-contents.json", 10, { snippet: "" });
});

test("SearXNG", async (context) => {
  const { expectResults, refuse } = await replay(context, "searxng");
  await expectResults("made-searxng.json", 3, { title: "Tide tables", date: "2026-02-17" });
  expect(await refuse("made-searxng-engines-down.json")).toMatchObject({
    code: "upstream_unavailable",
    message: expect.stringContaining("duckduckgo: CAPTCHA"),
  });
});
