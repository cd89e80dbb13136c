import { expect, test } from "vitest";
import { ToolRegistry } from "./tool-registry.ts";
import { ToolApproval } from "./user.ts";

test("a look-alike does not take the name that --allow means for another server's tool", () => {
  const servers = [
    { name: "other", tools: [{ name: "web.search", inputSchema: {} }] },
    { name: "web", tools: [{ name: "web_search", inputSchema: {} }] },
  ];
  const { specs } = new ToolRegistry(servers, new ToolApproval([], undefined));
  expect(specs.map(({ name }) => name)).toEqual(["other__web_search", "web__web_search"]);
});
