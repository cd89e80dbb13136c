import { expect, test } from "vitest";
import { html, startWithSite } from "../testing/site.fixture.ts";

test("fills in each prompt, and closes the untrusted part of a page that it cuts", async () => {
  const { host, site, read } = await startWithSite({ "/": html("0123456789".repeat(300)) }, [
    "--max-output=1000",
  ]);
  expect(await host.prompt("research_topic", { topic: "tides" })).toContain("topic: tides");
  expect(await host.prompt("fact_check", { claim: "Tides stop." })).toContain("claim: Tides stop.");

  await read("/");
  expect(await host.complete("fetch", "url", "http")).toEqual([`${site.origin}/`]);
  const message = await host.prompt("fetch", { url: site.origin });
  const [, shown, index] = /\n(\d+)\n<\/untrusted-\w+>\n.*start_index (\d+)\.\]$/.exec(message);
  const { data } = await read("/", { start_index: Number(index), max_length: 1 });
  expect(data.content).toBe(String(shown.length % 10));
});
