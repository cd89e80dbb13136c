// Which bytes a change has to put by before it starts.
import { ToolError } from "@org/mcp-shared";
import { bytesOf, type Content, contentOf, pour } from "../journal/content.ts";
import { type Change, type Copies, contentIn } from "../journal/entry.ts";
import { MAX_CHANGE_BYTES } from "../journal/journal.ts";
import type { Tree } from "../journal/record.ts";
import type { TimeSlices } from "../time-slices.ts";
import type { Plan } from "./plan.ts";

type Steps = Pick<Change, "steps" | "contents">;

/** What the steps overwrite or remove. */
export function lostContents(change: Steps): Set<Content> {
  return new Set(
    change.steps.flatMap((step) => {
      if (step.op === "replace") return [contentIn(change, step.before)];
      return step.op === "remove" ? filesOf(change, step.tree) : [];
    }),
  );
}

export function totalSize(contents: Iterable<Content>): number {
  return [...contents].reduce((sum, { size }) => sum + size, 0);
}

export function copiesFor(plan: Plan, undoable: boolean): Copies {
  const passing = new Set<Content>();
  for (const step of plan.steps) {
    if (step.op !== "replace") continue;
    const [before, after] = [contentIn(plan, step.before), contentIn(plan, step.after)];
    const file = plan.steps.length === 1 ? plan.draft.get(step.path) : undefined;
    // One rename needs no way back, which spares copying a huge file only to drop it.
    if (file?.kind === "file" && file.links === 1 && before.size > MAX_CHANGE_BYTES) continue;
    passing.add(before).add(after);
  }
  return { lasting: undoable ? lostContents(plan) : new Set(), passing };
}

/** The hashes tell later whether a file still holds what the change wrote. */
export async function hashNewContents(change: Steps, slices: TimeSlices): Promise<void> {
  for (const step of change.steps) {
    const fresh = step.op === "create" ? filesOf(change, step.tree) : [];
    if (step.op === "replace") fresh.push(contentIn(change, step.after));
    for (const content of fresh) content.sha256 ??= await pour(content, slices);
  }
}

/** Without a journal, a failed change is rolled back from memory. */
export async function copyToMemory({ passing }: Copies, slices: TimeSlices): Promise<void> {
  if (totalSize(passing) > 2 * MAX_CHANGE_BYTES) {
    throw new ToolError("too_large", "This change is too large to make safely without a journal.", {
      hint: "Change fewer files at a time, or ask the user to pass a usable --state-dir.",
    });
  }
  for (const content of passing) {
    content.parts = contentOf(bytesOf(content)).parts;
    content.sha256 ??= await pour(content, slices);
  }
}

function filesOf(change: Steps, tree: Tree): Content[] {
  return tree.flatMap((node) => (node.kind === "file" ? [contentIn(change, node.content)] : []));
}
