import { defineTool, type Tool, ToolError, textPage } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../setup/services.ts";
import type { Request } from "../write/plan/batch.ts";
import { editsArgument, globArgument, pathArgument, textArgument } from "./arguments.ts";
import { changeIdResult, codeBlock, describeEncodings } from "./results.ts";

const change = z.object({
  op: z
    .enum(["write", "append", "edit", "move", "copy", "delete", "patch"])
    .describe("What to do."),
  path: pathArgument.describe(
    "The file, or to move, copy or delete, also a directory or link. For patch, the directory that its names start from.",
  ),
  destination: pathArgument
    .describe("For move and copy, the new path, which must be free.")
    .optional(),
  content: textArgument
    .optional()
    .describe("For write and append: the text. For patch: a unified diff of any number of files."),
  edits: editsArgument.optional().describe("For edit: up to 1000 replacements, as in edit_file."),
  glob: globArgument
    .optional()
    .describe(
      'For edit, to rename across a project: path is a directory, and its files that match ("*.ts") and hold an oldText are edited. Respects .gitignore.',
    ),
});

/**
 * After the changes are made, a diff that does not fit is cut to this share of the result, as a
 * sample.
 */
const SAMPLE_SHARE = 0.1;
const MAX_NOTES = 10;

export const applyChanges: Tool<Services> = defineTool({
  name: "apply_changes",
  title: "Apply Changes",
  description:
    "Writes, appends to, edits, patches, moves, copies and deletes files and directories, all or nothing, and returns the diff. " +
    "Each change sees the earlier ones. Missing parents are made, and a directory is copied or deleted with all in it. undo reverses the whole call.",
  annotations: { effect: "destroy" },
  asks: true,
  input: {
    changes: z.array(change).min(1).max(10_000).describe("1 to 10000, applied in order."),
    dryRun: z.boolean().default(false).describe("Only check the changes and show the diff."),
  },
  output: z.object({
    changeId: changeIdResult,
    summary: z.string(),
    diff: z.string(),
  }),
  async handler(
    { changes: sent, dryRun },
    { changes, sandbox, signal, confirm, caller, maxOutput },
  ) {
    const requests = sent.map(toRequest);
    for (const request of requests) {
      if (request.op !== "edit" || request.glob === undefined) continue;
      const { filesToEdit } = await import("../search/glob-edit.ts");
      request.files = await filesToEdit(sandbox, { ...request, glob: request.glob }, signal);
    }
    const {
      value: batch,
      changeId,
      warning,
    } = await changes.make({ signal, confirm, caller, dryRun }, async (plan) => {
      const { planBatch } = await import("../write/plan/batch.ts");
      return planBatch(plan, requests, maxOutput);
    });
    const count = `${requests.length} ${requests.length === 1 ? "change" : "changes"}`;
    const summary = [
      dryRun ? `Dry run of ${count}: nothing was changed.` : `Applied ${count}.`,
      requests.some((request) => request.op === "edit" && request.glob !== undefined) &&
        `Files edited: ${batch.diffStat.length}.`,
      changeId && `To undo: changeId ${changeId}.`,
      warning,
      ...batch.notes.slice(0, MAX_NOTES),
      batch.notes.length > MAX_NOTES &&
        `There are ${batch.notes.length - MAX_NOTES} more such notes.`,
      ...describeEncodings([...batch.reports].map(([path, report]) => ({ path, ...report }))),
    ];
    const shown = batch.isFull
      ? batch.truncate(dryRun ? batch.text.length : maxOutput * SAMPLE_SHARE)
      : batch.text;
    // The page has no `next`, because a repeated call would change the files again.
    return textPage(shown, {
      more: batch.isFull,
      result: (diff) => ({ changeId, summary: summary.filter(Boolean).join(" "), diff }),
      advice: dryRun
        ? "Preview fewer changes at a time to see the rest."
        : "Every change was made, so do not repeat the call.",
    });
  },
  render: ({ summary, diff }) => `${summary}\n\n${codeBlock(diff, "diff")}`,
});

/**
 * Checks that a change has exactly the fields of its operation. A field that would be ignored is
 * refused, because the caller must have meant something else.
 */
function toRequest({ op, path, ...fields }: z.output<typeof change>, index: number): Request {
  const { content, edits, destination, glob } = fields;
  const given = Object.entries(fields).flatMap(([name, batch]) =>
    batch === undefined ? [] : [name],
  );
  if (given.length === 0 && op === "delete") return { op, path };
  if (given.length === 2 && op === "edit" && edits && glob !== undefined) {
    return { op, path, edits, glob };
  }
  if (given.length === 1) {
    if ((op === "write" || op === "append") && content !== undefined) return { op, path, content };
    if (op === "patch" && content !== undefined) return { op, path, content };
    if ((op === "move" || op === "copy") && destination !== undefined) {
      return { op, path, destination };
    }
    if (op === "edit" && edits) return { op, path, edits };
  }
  const needed = {
    write: "content",
    append: "content",
    patch: "content",
    edit: "edits",
    move: "destination",
    copy: "destination",
  };
  const fieldsOfOp = op === "delete" ? '"path"' : `"path" and "${needed[op]}"`;
  const optional = op === "edit" ? ', perhaps "glob"' : "";
  throw new ToolError(
    "invalid_arguments",
    `"changes[${index}]": ${op} takes ${fieldsOfOp}${optional}, and nothing else.`,
  );
}
