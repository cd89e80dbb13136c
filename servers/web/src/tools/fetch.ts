import { defineTool, type Tool, textPage, withMedia } from "@org/mcp-shared";
import * as z from "zod";
import { outlineEntry, outlineOf } from "../markdown/outline.ts";
import { countCodePoints, sliceCodePoints } from "../pages/code-points.ts";
import { excerptOf } from "../pages/excerpt.ts";
import { startOfFragment } from "../pages/fragment.ts";
import { presentPage } from "../pages/present.ts";
import { UNTRUSTED, warningField } from "../pages/untrusted.ts";
import { pageUrl } from "../pages/url.ts";
import type { Services } from "../services.ts";

const DEFAULT_LENGTH = 5000;
const MAX_OUTLINE_SHARE = 0.2;

export const fetchTool: Tool<Services> = defineTool({
  name: "fetch",
  title: "Fetch a page",
  description:
    "Reads a URL. A web page comes back as Markdown of its main content; it also reads PDFs, feeds, JSON, plain text and images. It runs no JavaScript. A long page comes in parts, after its outline: continue or jump with start_index, or give a query.",
  annotations: { effect: "read", openWorld: true },
  input: {
    url: pageUrl,
    max_length: z
      .int()
      .min(1)
      .max(999_999)
      .default(DEFAULT_LENGTH)
      .describe(`Most characters to return, 1 to 999999. Default: ${DEFAULT_LENGTH}.`),
    start_index: z
      .int()
      .min(0)
      .default(0)
      .describe("Character to start at, to continue a cut result. Default: 0."),
    raw: z.boolean().default(false).describe("Return the HTML source itself. Default: false."),
    query: z
      .string()
      .trim()
      .max(1000)
      .optional()
      .describe("Return only the passages that match these words, up to 1000 characters."),
    format: z
      .enum(["markdown", "text"])
      .default("markdown")
      .describe("text leaves out links and markup. Default: markdown."),
  },
  output: z.object({
    url: z.string().describe("Where the last redirect led."),
    title: z.string(),
    warning: warningField,
    outline: z.array(outlineEntry).optional().describe("The headings of a long page."),
    content: z.string(),
    totalLength: z.int().describe("Characters in the whole page, or in all its matching passages."),
    nextIndex: z.int().optional().describe("The start_index that continues a cut result."),
    note: z
      .string()
      .optional()
      .describe("What to know about the content, such as why it is empty."),
  }),
  async handler(args, { pages, workers, maxOutput, signal }) {
    const { max_length, start_index, query } = args;
    const view = args.raw ? "raw" : args.format;
    const whole = await pages.read(args.url, { view, continues: start_index > 0 }, signal);
    const { url, title, content, length, note, image } = query
      ? await excerptOf(whole, query, workers, signal)
      : whole;
    const facts = { url, title, warning: UNTRUSTED, totalLength: length, note };
    if (image) return withMedia({ ...facts, content }, image);

    const isLong = whole.length > Math.min(DEFAULT_LENGTH, max_length);
    // An outline also helps whoever looked for something in vain.
    const showsOutline = isLong && start_index === 0 && (!query || length === 0);
    const outline = showsOutline
      ? outlineOf(whole.content, whole.headings, maxOutput * MAX_OUTLINE_SHARE)
      : undefined;
    const linked = showsOutline && !query ? startOfFragment(args.url, whole) : undefined;
    const pointer = linked
      ? `The section that the URL names is at start_index ${linked}.`
      : undefined;
    const isPastEnd = start_index > 0 && start_index >= length;
    const indexAfter = (kept: string): number => start_index + countCodePoints(kept);
    return textPage(sliceCodePoints(content, start_index, max_length), {
      more: start_index + max_length < length,
      next: (kept) => ({ start_index: indexAfter(kept) }),
      result: (kept, truncated) => ({
        ...facts,
        outline,
        content: kept,
        nextIndex: truncated ? indexAfter(kept) : undefined,
        note: isPastEnd ? `No more content: the page ends at index ${length}.` : (note ?? pointer),
      }),
    });
  },
  render: presentPage,
});
