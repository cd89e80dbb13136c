// What callers can ask for, each turned into steps of a plan.
import { dirname } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { applyEdits, checkEditedSize } from "../edits/apply.ts";
import { unifiedDiff } from "../edits/diff.ts";
import type { Edit } from "../edits/match.ts";
import { bytesOf, type Content, contentOf, extended } from "../journal/content.ts";
import type { Tree } from "../journal/record.ts";
import { HEAD_BYTES } from "../sandbox/open.ts";
import { requireText } from "../text/format.ts";
import { encodeToFollow } from "./appending.ts";
import { requireFile } from "./permissions.ts";
import type { Plan } from "./plan.ts";

/** The real path that a caller means, once the plan's earlier steps are done. */
export function resolveIn(
  { sandbox, draft }: Plan,
  requested: string,
  intent: "read" | "write" | "create",
  keepLastLink = false,
): Promise<string> {
  return sandbox.resolve(requested, intent, { keepLastLink, view: draft });
}

export function write(plan: Plan, path: string, content: Content): void {
  if (plan.draft.get(path)) plan.replace(path, content);
  else plan.create(path, [{ name: "", kind: "file", content: plan.add(content) }]);
}

/** New text at the end of a file, in the file's own encoding. */
export async function append(plan: Plan, path: string, text: string): Promise<void> {
  if (!plan.draft.get(path)) return write(plan, path, contentOf(Buffer.from(text)));
  const { content } = requireFile(plan.draft, path);
  plan.replace(path, extended(content, await encodeToFollow(path, content, text, plan.slices)));
}

/** Returns the diff. With `save` off the file need not be writable. */
export async function edit(plan: Plan, path: string, edits: Edit[], save = true): Promise<string> {
  const { content } = requireFile(plan.draft, path);
  checkEditedSize(content.size);
  const original = bytesOf(content);
  const format = await requireText({ path, head: original.subarray(0, HEAD_BYTES) });
  const { bytes, before, after } = await applyEdits(original, format, edits, plan.signal);
  if (save && !bytes.equals(original)) plan.replace(path, contentOf(bytes));
  return unifiedDiff(path, before, after);
}

export function makeDirectory(plan: Plan, path: string): void {
  const item = plan.draft.get(path);
  if (item?.kind === "directory") return;
  if (item) throw new ToolError("already_exists", `EEXIST: ${path} exists and is not a directory.`);
  if (!plan.draft.get(dirname(path)) && plan.sandbox.mayChange(dirname(path))) {
    makeDirectory(plan, dirname(path));
  }
  plan.create(path, [{ name: "", kind: "directory" }]);
}

/** A copy is the user's own new file: it keeps the permissions, but no owner, time or hard link. */
export async function copy(plan: Plan, from: string, to: string): Promise<Tree> {
  plan.requireRoute(from, to);
  const tree = (await plan.scan(from)).map((node) => ({
    ...node,
    attributes: node.attributes && { mode: node.attributes.mode & 0o777 },
    twin: undefined,
  }));
  plan.create(to, tree, from);
  return tree;
}
