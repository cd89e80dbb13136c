import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { fenceUntrusted, UNTRUSTED_WARNING, warningField } from "../fetch/untrusted.ts";
import { MAX_PAGES, research } from "../research/research.ts";
import { searchQuery } from "../search/provider/provider.ts";
import type { Services } from "../setup/services.ts";

export const researchTool: Tool<Services> = defineTool({
  name: "research",
  title: "Research a question",
  description: `Searches the web, reads up to ${MAX_PAGES} top pages and returns the passages that best match, each with its source. Use it to answer a question in one call, in place of web_search and several fetches.`,
  annotations: { effect: "read", openWorld: true },
  input: {
    query: searchQuery,
    limit: z.int().min(1).max(20).default(8).describe("Most passages, 1 to 20. Default: 8."),
  },
  output: z.object({
    provider: z.string(),
    notes: z.array(z.string()),
    warning: warningField,
    passages: z.array(
      z.object({
        url: z.string(),
        title: z.string(),
        text: z.string(),
        startIndex: z.int().optional().describe("The start_index at which fetch reads on."),
      }),
    ),
    unread: z
      .array(z.object({ url: z.string(), reason: z.string() }))
      .describe("Results whose pages could not be read."),
  }),
  async handler({ query, limit }, context) {
    const findings = await research(query, limit, context);
    return page(findings.passages, {
      result: (passages) => ({ ...findings, warning: UNTRUSTED_WARNING, passages }),
      advice: "The weakest passages were left out. Read a source with fetch for more.",
    });
  },
  render({ provider, notes, passages, unread }) {
    const entries = [
      ...passages.map(({ url, title, text, startIndex }, index) => {
        const position = startIndex === undefined ? "" : ` (start_index ${startIndex})`;
        return `${index + 1}. ${title}\n${url}${position}\n${text}`;
      }),
      ...unread.map(({ url, reason }) => `Not read: ${url}\n${reason}`),
    ];
    if (entries.length === 0) {
      return [`No results from ${provider}. Try other words.`, ...notes].join("\n");
    }
    return [
      `Passages from pages that ${provider} found, best first:`,
      ...notes,
      fenceUntrusted(entries.join("\n\n")),
    ].join("\n");
  },
});
