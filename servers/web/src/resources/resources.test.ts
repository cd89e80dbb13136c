import { expect, test } from "vitest";
import { html, serveSite, startWithSite } from "../testing/site.fixture.ts";

test("lists the providers in order, and reads a whole page through the guard", async () => {
  const page = html(`<p>${"word ".repeat(2000)}end`);
  const { host, site } = await startWithSite({ "/a": page }, ["--providers=wikipedia,duckduckgo"]);
  expect(JSON.parse(await host.read("web://providers")).providers).toMatchObject([
    { name: "wikipedia", filters: ["language"] },
    { name: "duckduckgo", recipient: "html.duckduckgo.com" },
  ]);
  const read = (url) => host.read(`web://page/${encodeURIComponent(url)}`);
  expect(await read(`${site.origin}/a?b=1`)).toMatch(/word end\n<\/untrusted-/);
  await expect(read((await serveSite({})).origin)).rejects.toMatchObject({
    data: { code: "permission_denied" },
  });
});
