// What the tools that write have in common.
import * as z from "zod";
import { textArgument } from "./arguments.ts";

const edit = z.object({
  oldText: textArgument
    .min(1)
    .describe("The text to replace. It must occur once, unless replaceAll is set."),
  newText: textArgument.describe("What takes its place."),
  replaceAll: z.boolean().optional().describe("Replace every occurrence. Default: false."),
  wholeWord: z.boolean().optional().describe("Never match inside a longer name. Default: false."),
});

export const editsArgument = z.array(edit).max(1000);

export const changeIdResult = z
  .string()
  .optional()
  .describe("For undo. Absent if nothing changed, or if the change cannot be undone.");

/** The official server's text, with the id beside it. */
export const changeResult = z.object({ content: z.string(), changeId: changeIdResult });

export function officialText({ content }: { content: string }): string {
  return content;
}
