import { expect, test } from "vitest";
import { Consent } from "./consent.ts";
import { Toolbox } from "./toolbox.ts";

test("a look-alike does not take the name that --allow means for another server's tool", () => {
  const servers = [
    { name: "other", tools: [{ name: "web.search", inputSchema: {} }] },
    { name: "web", tools: [{ name: "web_search", inputSchema: {} }] },
  ];
  const { specs } = new Toolbox(servers, new Consent([], undefined));
  expect(specs.map(({ name }) => name)).toEqual(["other__web_search", "web__web_search"]);
});
