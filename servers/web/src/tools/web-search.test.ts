import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import {
  BLOCKED,
  NOTHING,
  nextForm,
  result,
  startWithProviders,
  wrapped,
} from "../search/providers.fixture.ts";

const ARTICLE = {
  title: "AC/DC & tide?",
  snippet: '<span class="searchmatch">A</span> &quot;b&quot;',
};

test("returns results without ads, wrappers, markup or duplicates, and sends the filters", async () => {
  const body = [
    result("https://shop.test/", "Ad", "result--ad"),
    result(wrapped("https://duckduckgo.com/y.js?ad=1")),
    result(wrapped("https://a.test/50%25?q=a%26b"), "<b>Tides</b> &lt;3"),
    result("http://www.a.test/50%25/?q=a%26b&utm_source=x"),
    result("javascript:void(0)"),
    result("https://duckduckgo.com/about"),
  ].join("");
  const { host, duckduckgo } = await startWithProviders({ duckduckgo: () => ({ body }) });
  const filters = { site: "https://a.test/", freshness: "week", language: "en_GB" };
  const { data, text } = await host.call("web_search", { query: "!w tides", ...filters });
  expect(data).toMatchObject({ provider: "duckduckgo", ignoredFilters: [], notes: [] });
  expect(data.results).toEqual([
    { title: "Tides <3", url: "https://a.test/50%25?q=a%26b", snippet: "High tide & low" },
    { title: "Title", url: "https://duckduckgo.com/about", snippet: "High tide & low" },
  ]);
  expect(text).toMatch(/^Results from duckduckgo:\n\[Untrusted.*\n.*\n1\. Tides <3\nhttps:/);
  expect(Object.fromEntries(new URLSearchParams(duckduckgo.requests[0].body))).toEqual({
    q: '"!w" tides site:a.test',
    b: "",
    kl: "uk-en",
    df: "w",
  });
  const unknown = await host.call("web_search", { query: "tides", language: "eo", site: "" });
  expect(unknown.data.ignoredFilters).toEqual(["language"]);
});

test("pages without gaps by following the Next form, and keeps what it has at a block", async () => {
  const pageOf = (...ids) => ids.map((id) => result(`https://a.test/${id}`, id)).join("");
  const replies = {
    0: { body: pageOf("a", "b", "c") + nextForm(11) },
    11: { body: pageOf("c", "d", "e") + nextForm(25) },
    25: BLOCKED,
  };
  const { host, duckduckgo } = await startWithProviders({ duckduckgo: ({ s = 0 }) => replies[s] });
  const pages = [];
  for (const page of [1, 2, 3]) {
    pages.push((await host.call("web_search", { query: "x", limit: 2, page })).data);
  }
  expect(pages.map(({ results }) => results.map(({ title }) => title).join(""))).toEqual([
    "ab",
    "cd",
    "e",
  ]);
  expect(pages[2].notes).toEqual([expect.stringContaining("blocked")]);
  expect(duckduckgo.requests.map(({ body }) => body).slice(1)).toEqual([
    "s=11&vqd=4-1",
    "s=25&vqd=4-1",
  ]);
});

test("tells nothing found from a block, and gives each reason when all fail", async () => {
  const { host, wikipedia } = await startWithProviders({
    duckduckgo: ({ q }) => ({ nothing: NOTHING, odd: { body: "" } })[q] ?? BLOCKED,
    wikipedia: ({ srsearch }) => ({
      json:
        srsearch === "tide"
          ? { query: { search: [ARTICLE] } }
          : { error: { code: "x", info: "Too busy." } },
    }),
  });
  const nothing = await host.call("web_search", { query: "nothing" });
  expect(nothing.data).toMatchObject({ provider: "duckduckgo", results: [] });
  expect(nothing.text).toContain("No results from duckduckgo");
  expect(wikipedia.requests).toEqual([]);

  const odd = await host.fail("web_search", { query: "odd", provider: "duckduckgo" });
  expect(odd.message).toBe("The reply from DuckDuckGo is no result page.");

  const args = { query: "tide", site: "a.test", language: "de-AT", page: 2, limit: 3 };
  const { data, text } = await host.call("web_search", args);
  expect(data).toMatchObject({
    provider: "wikipedia",
    ignoredFilters: ["site"],
    results: [{ url: "https://de.wikipedia.org/wiki/AC/DC_%26_tide%3F", snippet: 'A "b"' }],
  });
  expect(text).toContain("could not apply the site filter.\nduckduckgo failed: DuckDuckGo blocked");
  expect(wikipedia.requests[0].url.search).toContain("srlimit=3&sroffset=3");

  expect(await host.fail("web_search", { query: "other" })).toMatchObject({
    code: "rate_limited",
    message: expect.stringMatching(/duckduckgo: .*blocked.*wikipedia: .*Too busy/),
  });
});

test("refuses bad arguments and a disabled provider before any request", async () => {
  const { host, wikipedia } = await startWithProviders({}, ["--providers", "wikipedia"]);
  for (const bad of [{ query: " " }, { limit: 0 }, { site: "a OR b" }, { language: "a.test/" }]) {
    expect((await host.fail("web_search", { query: "x", ...bad })).code).toBe("invalid_arguments");
  }
  const disabled = await host.fail("web_search", { query: "x", provider: "duckduckgo" });
  expect(disabled.code).toBe("not_configured");
  expect(wikipedia.requests).toEqual([]);
});

test("reads the recorded replies", async (context) => {
  const folder = referenceFile(context, "web/replies");
  const recorded = (name) => ({ body: readFileSync(`${folder}/${name}`) });
  const { host } = await startWithProviders({
    duckduckgo: ({ q, vqd }) => (vqd ? NOTHING : recorded(`ddg-${q}.html`)),
    wikipedia: ({ srsearch }) => recorded(`wikipedia-${srsearch}.json`),
  });
  const ask = async (query, provider = "duckduckgo") =>
    (await host.call("web_search", { query, provider, limit: 20 })).data;
  const counts = {
    "page1-direct-links": 10,
    page2: 14,
    "no-more-results": 0,
    "ads-redirect-links": 10,
    "did-you-mean": 10,
    "get-2025": 10,
  };
  for (const [name, count] of Object.entries(counts)) {
    const { results } = await ask(name);
    expect(results, name).toHaveLength(count);
    expect(JSON.stringify(results)).not.toMatch(/uddg=|y\.js|<b>|&amp;|"snippet":""/);
  }
  expect((await ask("did-you-mean")).notes).toEqual(['Includes results for "Nikola Tesla".']);
  expect((await ask("page2")).results.map(({ date }) => date)).toContain("2026-02-13");
  expect((await ask("search", "wikipedia")).results[0]).toMatchObject({
    url: "https://en.wikipedia.org/wiki/Python_(programming_language)",
    snippet: expect.stringMatching(/^Python is a high-level/),
  });
  const blocked = await host.fail("web_search", { query: "blocked", provider: "duckduckgo" });
  expect(blocked.code).toBe("rate_limited");
  const refused = await host.fail("web_search", { query: "error", provider: "wikipedia" });
  expect(refused.message).toContain("search is disabled");
});
