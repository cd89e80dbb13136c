import { defineTool, type Tool, textPage } from "@org/mcp-shared";
import * as z from "zod";
import { countCodePoints, sliceCodePoints } from "../pages/code-points.ts";
import { pageUrl } from "../pages/url.ts";
import { presentPage } from "../present-page.ts";
import type { Services } from "../services.ts";
import { UNTRUSTED, warningField } from "../untrusted.ts";

export const fetchTool: Tool<Services> = defineTool({
  name: "fetch",
  title: "Fetch a page",
  description:
    "Reads a URL. A web page comes back as Markdown of its main content; JSON and plain text come back as they are. It runs no JavaScript. A long page comes in parts: continue with start_index.",
  annotations: { effect: "read", openWorld: true },
  input: {
    url: pageUrl,
    max_length: z
      .int()
      .min(1)
      .max(999_999)
      .default(5000)
      .describe("Most characters to return, 1 to 999999. Default: 5000."),
    start_index: z
      .int()
      .min(0)
      .default(0)
      .describe("Character to start at, to continue a cut result. Default: 0."),
    raw: z.boolean().default(false).describe("Return the HTML source itself. Default: false."),
    format: z
      .enum(["markdown", "text"])
      .default("markdown")
      .describe("text leaves out links and markup. Default: markdown."),
  },
  output: z.object({
    url: z.string().describe("Where the last redirect led."),
    title: z.string(),
    warning: warningField,
    content: z.string(),
    totalLength: z.int().describe("Characters in the whole page."),
    nextIndex: z.int().optional().describe("The start_index that continues a cut result."),
    note: z.string().optional().describe("Why the content is empty."),
  }),
  async handler({ url: address, max_length, start_index, raw, format }, { pages, signal }) {
    const request = { view: raw ? ("raw" as const) : format, continues: start_index > 0 };
    const { url, title, content, length, note } = await pages.read(address, request, signal);
    const isPastEnd = start_index > 0 && start_index >= length;
    const indexAfter = (kept: string): number => start_index + countCodePoints(kept);
    return textPage(sliceCodePoints(content, start_index, max_length), {
      more: start_index + max_length < length,
      next: (kept) => ({ start_index: indexAfter(kept) }),
      result: (kept, truncated) => ({
        url,
        title,
        warning: UNTRUSTED,
        content: kept,
        totalLength: length,
        nextIndex: truncated ? indexAfter(kept) : undefined,
        note: isPastEnd ? `No more content: the page ends at index ${length}.` : note,
      }),
    });
  },
  render: presentPage,
});
