import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { quoteName } from "../read/folders/entries.ts";
import { describeSkipped, skippedSchema } from "../read/folders/skipped.ts";
import { encodingNote } from "../read/text/codec.ts";
import type { Services } from "../setup/services.ts";
import { limitArgument, offsetArgument, searchPathArgument } from "./arguments.ts";
import { encodingFields } from "./results.ts";

const MAX_RESULTS = 100;

const result = z.object({
  path: z.string(),
  text: z.string(),
  line: z.int().describe("The passage's best line, as read_text_file counts lines."),
  page: z.int().optional(),
  slide: z.int().optional(),
  cell: z.int().optional(),
  sheet: z.string().optional(),
  row: z.int().optional(),
  ...encodingFields,
  score: z.number(),
});

function formatLocation({ line, page, slide, cell, sheet, row }: z.output<typeof result>): string {
  if (sheet !== undefined) return `sheet ${JSON.stringify(sheet)}, row ${row}, line ${line}`;
  if (slide) return `slide ${slide}, line ${line}`;
  if (cell) return `cell ${cell}, line ${line}`;
  return page ? `page ${page}, line ${line}` : `line ${line}`;
}

export const searchDocs: Tool<Services> = defineTool({
  name: "search_docs",
  title: "Search Documents",
  description:
    "Finds the passages that best match some words in text files, HTML and all the documents " +
    "that read_text_file reads, whatever their English endings, case or accents. For exact text or code, use grep.",
  annotations: { effect: "read" },
  input: {
    query: z.string().min(1).max(1000).describe('Words to look for, such as "refund policy".'),
    path: searchPathArgument,
    limit: limitArgument("Passages", 10, MAX_RESULTS),
    offset: offsetArgument,
  },
  output: z.object({
    results: z.array(result).describe("Best first."),
    searched: z.int().describe("How many files were searched."),
    incomplete: z.string().optional().describe("Present if some files are not indexed yet."),
    skipped: skippedSchema,
  }),
  async handler({ query, path, limit, offset }, { passages, maxOutput, progress, signal }) {
    const { results, searched, pending, skipped } = await passages.search({
      query,
      path,
      limit: Math.min(offset + limit, MAX_RESULTS),
      progress,
      signal,
    });
    const incomplete = pending
      ? `${pending} files are not indexed yet. Call again to go on indexing and search them too.`
      : undefined;
    const isCapped = offset + limit > MAX_RESULTS && results.length === MAX_RESULTS;
    return page(results.slice(offset), {
      more: isCapped,
      advice: isCapped
        ? `Only the best ${MAX_RESULTS} passages are ranked. Add words, or give a path.`
        : undefined,
      result: (results) => ({ results, searched, incomplete, skipped: skipped.summary(maxOutput) }),
      next:
        offset >= MAX_RESULTS
          ? undefined
          : (kept) => ({ offset: offset + kept.length, limit: limit - kept.length }),
    });
  },
  render({ results, searched, incomplete, skipped }) {
    const passages = results.map(
      (hit) => `${quoteName(hit.path)} (${formatLocation(hit)})\n${hit.text}${encodingNote(hit)}`,
    );
    return [
      passages.join("\n\n") || `No matches found in ${searched} files`,
      ...(incomplete ? ["", `[${incomplete}]`] : []),
      ...describeSkipped(skipped),
    ].join("\n");
  },
});
