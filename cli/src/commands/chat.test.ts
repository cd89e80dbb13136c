import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveLoopback, tempFolder } from "@org/mcp-shared/testing";
import { describe, expect, test } from "vitest";
import { configFlags, converse, entry, relay } from "../chat/chat.fixture.ts";
import { APIS, scriptedModel } from "../chat/models/scripted.fixture.ts";
import { CLI, parseLines } from "../testing/cli.fixture.ts";

const SOURCE = "import urllib.request\n";

describe.for(APIS)("with the %s format", (api) => {
  test.for(["once", "deny"])(
    "libraries for @main.py, with the search answered %s",
    async (answer, context) => {
      const project = tempFolder({ "main.py": SOURCE });
      const searxng = await serveLoopback(() => ({
        json: { results: [{ title: "HTTPX", url: "https://httpx.test/", content: "A client." }] },
      }));
      const web = {
        ...entry(
          "web",
          "--offline",
          "--providers",
          "searxng",
          "--provider-url",
          `searxng=${searxng.origin}`,
        ),
        env: { SEARXNG_URL: searxng.origin },
      };
      const search = ["web_search", { query: "python http client" }];
      const model = await scriptedModel(api, { text: "Let me look.", calls: [search] }, relay);

      const { code, stdout } = await converse(
        context,
        [
          "Which libraries suit @main.py?",
          ...configFlags({ fs: entry("fs", project), web }),
          ...model.flags,
        ],
        [["Run it?", answer]],
        { cwd: project },
      );
      const isDenied = answer === "deny";
      expect(model.seen[0].userTexts[0]).toContain(SOURCE);
      expect(model.seen[0].tools).toEqual(expect.arrayContaining(["read_text_file", "web_search"]));
      expect(stdout).toMatch(/Let me look\..*"query": "python http client".*Run it\?/s);
      expect(searxng.requests).toHaveLength(isDenied ? 0 : 1);
      expect(model.seen[1].results[0].isError).toBe(isDenied);
      expect(stdout).toMatch(isDenied ? /So: .*The user denied/ : /So: .*httpx\.test/s);
      expect(code).toBe(0);
    },
  );

  test.for(["once", "deny"])(
    "Nvidia's price through the tap, answered %s",
    async (answer, context) => {
      const folder = tempFolder({ "NVDA.csv": "Date,Close\n2026-01-15,100\n2026-01-16,102.5\n" });
      const log = join(tempFolder(), "tap.jsonl");
      const { command, args } = entry("stock", "--offline", "--csv-dir", folder);
      const stock = { command, args: [CLI, "tap", "--log", log, "--", command, ...args] };
      const model = await scriptedModel(
        api,
        { calls: [["get_quote", { symbols: ["NVDA"] }]] },
        relay,
      );

      const { code, stdout } = await converse(
        context,
        ["What does Nvidia cost?", ...configFlags({ stock }), ...model.flags],
        [["Run it?", answer]],
      );
      const tapped = parseLines(readFileSync(log, "utf8")).map(({ message }) => message.method);
      expect(tapped).toContain("tools/list");
      expect(tapped.includes("tools/call")).toBe(answer === "once");
      expect(stdout).toMatch(answer === "once" ? /So: .*102\.5/s : /So: .*The user denied/);
      expect(code).toBe(0);
    },
  );
});
