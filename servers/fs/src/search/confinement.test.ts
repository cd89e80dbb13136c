import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeDocx } from "@org/mcp-shared/documents/testing";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";

const LINKS = { up: "..", out: "../root-x", file: "../root-x/hidden", alias: "keys", env: ".env" };

test("no search reveals or counts what is outside or denied", async () => {
  const secret = "tea hidden";
  const base = tempFolder({
    "root/open": "tea for two",
    "root/d/open": "tea for you",
    "root/.env": secret,
    "root/d/.ENV": secret,
    "root/keys/deep/hidden": secret,
    "root/keys/hidden.docx": makeDocx([secret]),
    "root/keys/a\n\n./hidden": secret,
    "root/d/cle\u0301/hidden": secret,
    "root-x/hidden": secret,
    hidden: secret,
  });
  const root = join(base, "root");
  for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(root, name));
  const host = await launch("fs", {
    args: [root, ...[".env", "keys", "clé"].flatMap((glob) => ["--deny", glob])],
  });

  const name = fc.constantFrom(
    ...Object.keys(LINKS),
    "..",
    "d",
    "keys",
    "deep",
    "clé",
    "root",
    "root-x",
  );
  const path = fc.array(name, { maxLength: 3 }).map((names) => names.join("/") || ".");
  const glob = fc.constantFrom("*", "**", "../**", "keys/**", "*/*", ".env", "!open", "{..,out}/*");
  let successes = 0;
  const property = fc.asyncProperty(path, glob, async (path, glob) => {
    for (const [name, args] of [
      ["grep", { pattern: "tea", path, glob, includeIgnored: true, context: 1 }],
      ["grep", { pattern: "tea", path, glob, mode: "count" }],
      ["search_docs", { query: "tea", path }],
      ["file_stats", { path, glob, include: ["sha256", "words"] }],
      ["read_multiple_files", { paths: [`${path}/${glob}`] }],
    ]) {
      const result = await host.client.callTool({ name, arguments: args });
      expect(JSON.stringify(result)).not.toMatch(/hidden|\.ENV/);
      if (result.isError) {
        expect(result._meta.error.code).not.toBe("internal");
        continue;
      }
      const { matches = [], files = [], results = [], ...rest } = result.structuredContent;
      const named = [...matches, ...files, ...results].map((found) => found.path);
      expect(named.filter((found) => !found.endsWith("/open"))).toEqual([]);
      expect(rest.totals?.files ?? rest.searched ?? named.length).toBe(named.length);
      expect(rest.skipped).toBeUndefined();
      successes += named.length;
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 120 });
  expect(successes).toBeGreaterThan(50);
});
