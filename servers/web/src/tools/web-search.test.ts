import { expect, test } from "vitest";
import {
  BLOCKED,
  NOTHING,
  nextForm,
  result,
  startWithProviders,
  wrapped,
} from "../testing/providers.fixture.ts";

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
  const buildPage = (...ids) => ids.map((id) => result(`https://a.test/${id}`, id)).join("");
  const replies = {
    0: { body: buildPage("a", "b", "c") + nextForm(11) },
    11: { body: buildPage("c", "d", "e") + nextForm(25) },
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
  const { host, wikipedia } = await startWithProviders({ wikipedia: () => NOTHING }, [
    "--providers",
    "wikipedia",
  ]);
  for (const bad of [{ query: " " }, { limit: 0 }, { site: "a OR b" }, { language: "a.test/" }]) {
    expect((await host.fail("web_search", { query: "x", ...bad })).code).toBe("invalid_arguments");
  }
  const disabled = await host.fail("web_search", { query: "x", provider: "duckduckgo" });
  expect(disabled.code).toBe("not_configured");
  expect(wikipedia.requests).toEqual([]);
});
