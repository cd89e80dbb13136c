import { expect, test } from "vitest";
import { html, redirect, startWithSite } from "../testing/site.fixture.ts";
import { isAllowed } from "./robots-rules.ts";

const RULES = `User-agent: *\nDisallow: /\n
User-agent: MCP-Web\nDisallow: /private\nAllow: /private/open\nDisallow: /*.csv$\nDisallow: /%7Ejo`;
const ROUTES = { "/robots.txt": { body: RULES }, "/a": html("a"), "/private": html("secret") };

test.for([
  ["/a", "mcp-web/1.0", true],
  ["/a", "Other (mcp-web)", false],
  ["/private/x", "mcp-web/1.0", false],
  ["/%70rivate", "mcp-web/1.0", false],
  ["/private/open", "mcp-web/1.0", true],
  ["/a.csv", "mcp-web/1.0", false],
  ["/a.csv?x", "mcp-web/1.0", true],
  ["/~jo", "mcp-web/1.0", false],
])("%s for %s: %s", ([path, userAgent, expected]) => {
  expect(isAllowed({ rules: RULES, url: `https://site.test${path}`, userAgent })).toBe(expected);
});

test("binds the tool, also after a redirect, but not the user's prompt", async () => {
  const { host, site, read, refuse, hits } = await startWithSite({
    ...ROUTES,
    "/moved": redirect("/private"),
  });
  expect((await read("/a")).data.content).toBe("a");
  expect(await refuse("/private")).toMatchObject({
    code: "permission_denied",
    hint: expect.stringContaining("--ignore-robots-txt"),
  });
  expect((await refuse("/moved")).code).toBe("permission_denied");
  expect(hits("/private")).toBe(0);
  expect(await host.prompt("fetch", { url: `${site.origin}/private` })).toContain("secret");
  expect((await refuse("/private")).code).toBe("permission_denied");
  expect(hits("/robots.txt")).toBe(1);
});

test("refuses while robots.txt is down, and takes a 403 for no rules", async () => {
  const robots = { status: 503 };
  const { read, refuse } = await startWithSite({ ...ROUTES, "/robots.txt": robots });
  expect((await refuse("/a")).message).toContain("robots.txt answered with HTTP 503");
  robots.status = 403;
  expect((await read("/a")).data.content).toBe("a");
});

test("--ignore-robots-txt never asks for it", async () => {
  const { read, hits } = await startWithSite(ROUTES, ["--ignore-robots-txt"]);
  expect((await read("/private")).data.content).toBe("secret");
  expect(hits("/robots.txt")).toBe(0);
});
