import { dirname, join, sep } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { isEmptyDiff, unifiedDiff } from "../edits/diff.ts";
import type { Edit } from "../edits/match.ts";
import { toPlain } from "../edits/plain-text.ts";
import { printable } from "../folders/entries.ts";
import { bytesOf, type Content, contentOf } from "../journal/content.ts";
import type { Tree } from "../journal/record.ts";
import { HEAD_BYTES } from "../sandbox/open.ts";
import { rethrowTranslated } from "../sandbox/system-errors.ts";
import { Decoded } from "../text/decoded.ts";
import { formatOf } from "../text/format.ts";
import { BatchDiff } from "./batch-diff.ts";
import { append, copy, edit, makeDirectory, resolveIn, write } from "./operations.ts";
import type { Plan } from "./plan.ts";
import { foundNowhere } from "./spread.ts";

const MAX_DIFFED_BYTES = 4 * 1024 * 1024;
/** Whoever deletes a file has no use for pages of it. */
const MAX_DELETED_BYTES = 1024;
const MAX_LISTED_ENTRIES = 20;

export type Request = { path: string } & (
  | { op: "write" | "append"; content: string }
  | { op: "edit"; edits: Edit[]; glob?: string | undefined; files?: string[] }
  | { op: "move" | "copy"; destination: string }
  | { op: "delete" }
);

type EditRequest = Extract<Request, { op: "edit" }>;
type Preview = () => string | Promise<string>;

export async function planBatch(
  plan: Plan,
  requests: Request[],
  maxCharacters: number,
): Promise<BatchDiff> {
  const diff = new BatchDiff(maxCharacters);
  for (const [index, request] of requests.entries()) {
    if (plan.slices.isUsedUp) await plan.slices.next();
    try {
      if (request.op === "edit") await planEdit(plan, request, diff).catch(rethrowTranslated);
      else await diff.add(await planRequest(plan, request).catch(rethrowTranslated));
    } catch (error) {
      if (!(error instanceof ToolError) || plan.signal.aborted) throw error;
      const message = `${error.message}\nThat was changes[${index}] (${request.op}). Nothing was changed.`;
      throw new ToolError(error.code, message, {
        hint: error.hint,
        details: { ...error.details, index },
      });
    }
  }
  return diff;
}

async function planEdit(
  plan: Plan,
  { path, glob, edits, files = [] }: EditRequest,
  diff: BatchDiff,
): Promise<void> {
  if (glob === undefined) {
    const file = await resolveIn(plan, path, "write");
    return diff.addEdit(file, await edit(plan, file, edits));
  }
  const lenient = edits.map((one) => ({ ...one, mayMiss: true }));
  const editedBefore = diff.tally.length;
  for (const found of files) {
    if (plan.slices.isUsedUp) await plan.slices.next();
    const file = await resolveIn(plan, found, "write");
    const changed = await edit(plan, file, lenient).catch((error: unknown) => {
      if (!(error instanceof ToolError) || plan.signal.aborted) throw error;
      const { code, message, hint, details } = error;
      throw new ToolError(code, `In ${printable(file)}: ${message}`, { hint, details });
    });
    if (!isEmptyDiff(changed)) diff.addEdit(file, changed);
  }
  if (diff.tally.length === editedBefore) {
    throw foundNowhere({ path, glob }, edits[0]?.oldText ?? "");
  }
}

async function planRequest(plan: Plan, request: Exclude<Request, EditRequest>): Promise<Preview> {
  /** Where the new entry goes. `source` is what a move or copy puts there. */
  const placeFor = async (requested: string, source?: string): Promise<string> => {
    const endsWithSlash = requested.endsWith("/") || requested.endsWith(sep);
    if (endsWithSlash && (!source || plan.draft.get(source)?.kind !== "directory")) {
      throw new ToolError(
        "invalid_arguments",
        `${requested} names a directory, and not the file in it.`,
        { hint: "Add the file's name to the path." },
      );
    }
    // An append means a file that is there, so a look-alike name finds it, as in a read.
    const intent = request.op === "append" ? "write" : "create";
    const path = await resolveIn(plan, requested, intent, source !== undefined);
    if (!plan.draft.get(dirname(path))) makeDirectory(plan, dirname(path));
    return path;
  };
  const contentAt = (path: string): Content | undefined => {
    const item = plan.draft.get(path);
    return item?.kind === "file" ? item.content : undefined;
  };

  switch (request.op) {
    case "write":
    case "append": {
      const path = await placeFor(request.path);
      const before = contentAt(path);
      if (request.op === "append") await append(plan, path, request.content);
      else write(plan, path, contentOf(Buffer.from(request.content)));
      return () => fileDiff(path, before, contentAt(path));
    }
    case "move": {
      const from = await resolveIn(plan, request.path, "write", true);
      const to = await placeFor(request.destination, from);
      await plan.move(from, to);
      return () => `move ${printable(from)} -> ${printable(to)}\n`;
    }
    case "copy": {
      const from = await resolveIn(plan, request.path, "read", true);
      const to = await placeFor(request.destination, from);
      const tree = await copy(plan, from, to);
      return () => `copy ${printable(from)} -> ${printable(to)}\n${listing("+", to, tree)}`;
    }
    case "delete": {
      const path = await resolveIn(plan, request.path, "write", true);
      const before = contentAt(path);
      const tree = await plan.remove(path);
      if (before && before.size > MAX_DELETED_BYTES) {
        return () => `delete ${printable(path)} (${formatBytes(before.size)})\n`;
      }
      return () =>
        before
          ? fileDiff(path, before, undefined)
          : `delete ${printable(path)}\n${listing("-", path, tree)}`;
    }
  }
}

async function fileDiff(path: string, before?: Content, after?: Content): Promise<string> {
  const heading = before && after ? "" : `${after ? "create" : "delete"} ${printable(path)}\n`;
  const [oldText, newText] = [await textOf(path, before), await textOf(path, after)];
  if (oldText !== undefined && newText !== undefined) {
    return heading + (await unifiedDiff(path, oldText, newText));
  }
  const sizes = [before, after].map((content) => formatBytes(content?.size ?? 0)).join(" -> ");
  return `${heading}Index: ${path}\nBinary, or too large for a diff: ${sizes}.\n`;
}

async function textOf(path: string, content: Content | undefined): Promise<string | undefined> {
  if (!content) return "";
  if (content.size > MAX_DIFFED_BYTES) return undefined;
  const bytes = bytesOf(content);
  const format = await formatOf({ path, head: bytes.subarray(0, HEAD_BYTES) });
  return format && toPlain(new Decoded(bytes.subarray(format.start), format).text, format);
}

function listing(sign: string, top: string, [, ...entries]: Tree): string {
  const lines = entries
    .slice(0, MAX_LISTED_ENTRIES)
    .map(({ name }) => `${sign} ${printable(join(top, name))}\n`);
  const rest = entries.length - lines.length;
  return lines.join("") + (rest > 0 ? `${sign} and ${rest} more\n` : "");
}
