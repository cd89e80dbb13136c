// Which bytes a change has to put by before it starts.
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { bytesOf, type Content, pour } from "../journal/content.ts";
import { type Change, type Copies, contentIn } from "../journal/entry.ts";
import { MAX_CHANGE_BYTES } from "../journal/journal.ts";
import { pathsOf, type Tree } from "../journal/record.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";
import type { Plan } from "./plan.ts";

type Steps = Pick<Change, "steps" | "contents">;

/** What the steps overwrite or remove. */
function lostContents(change: Steps): Set<Content> {
  return new Set(
    change.steps.flatMap((step) => {
      if (step.op === "replace") return [contentIn(change, step.before)];
      return step.op === "remove" ? filesOf(change, step.tree) : [];
    }),
  );
}

function totalSize(contents: Iterable<Content>): number {
  return [...contents].reduce((sum, { size }) => sum + size, 0);
}

/** Says so if a plan loses more than the journal keeps of one change. */
export function sizeWarning(plan: Plan): string | undefined {
  const size = totalSize(lostContents(plan));
  if (plan.undoes || size <= MAX_CHANGE_BYTES) return undefined;
  const paths = [
    ...new Set(pathsOf(plan.steps.filter(({ op }) => op === "remove" || op === "replace"))),
  ];
  const named =
    paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` and ${paths.length - 5} more` : "");
  return `This change overwrites or removes ${formatBytes(size)} (${named}). The journal keeps ${formatBytes(MAX_CHANGE_BYTES)} of one change, so it cannot be undone.`;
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
    for (const content of fresh) if (content.sha256 === undefined) await pour(content, slices);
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
    if (slices.isUsedUp) await slices.next();
    content.parts = [bytesOf(content)];
  }
}

function filesOf(change: Steps, tree: Tree): Content[] {
  return tree.flatMap((node) => (node.kind === "file" ? [contentIn(change, node.content)] : []));
}
