// Decides which contents the journal must back up before a change starts.
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Content, readContent, streamContent } from "../journal/content.ts";
import { type Backups, type Change, getContent } from "../journal/entry.ts";
import { MAX_CHANGE_BYTES } from "../journal/journal.ts";
import { stepPaths, type Tree } from "../journal/record.ts";
import type { Plan } from "../plan/plan.ts";

type ChangeSteps = Pick<Change, "steps" | "contents">;

/** The contents that the steps overwrite or remove. */
function lostContents(change: ChangeSteps): Set<Content> {
  return new Set(
    change.steps.flatMap((step) => {
      if (step.op === "replace") return [getContent(change, step.before)];
      return step.op === "remove" ? treeContents(change, step.tree) : [];
    }),
  );
}

function totalSize(contents: Iterable<Content>): number {
  return [...contents].reduce((sum, { size }) => sum + size, 0);
}

/** Returns a warning if a plan destroys more bytes than the journal keeps for one change. */
export function sizeWarning(plan: Plan): string | undefined {
  const size = totalSize(lostContents(plan));
  if (plan.undoes || size <= MAX_CHANGE_BYTES) return undefined;
  const paths = [
    ...new Set(stepPaths(plan.steps.filter(({ op }) => op === "remove" || op === "replace"))),
  ];
  const named =
    paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` and ${paths.length - 5} more` : "");
  return `This change overwrites or removes ${formatBytes(size)} (${named}). The journal keeps ${formatBytes(MAX_CHANGE_BYTES)} of one change, so it cannot be undone.`;
}

export function selectBackups(plan: Plan, undoable: boolean): Backups {
  const forRollback = new Set<Content>();
  for (const step of plan.steps) {
    if (step.op !== "replace") continue;
    const before = getContent(plan, step.before);
    const after = getContent(plan, step.after);
    const file = plan.steps.length === 1 ? plan.overlay.get(step.path) : undefined;
    // A single atomic rename needs no rollback, so a huge file is not copied for nothing.
    if (file?.kind === "file" && file.links === 1 && before.size > MAX_CHANGE_BYTES) continue;
    forRollback.add(before).add(after);
  }
  return { forUndo: undoable ? lostContents(plan) : new Set(), forRollback };
}

/** Hashes what the change will write. An undo uses the hashes to detect later changes. */
export async function hashNewContents(change: ChangeSteps, slices: TimeSlices): Promise<void> {
  for (const step of change.steps) {
    const newContents = step.op === "create" ? treeContents(change, step.tree) : [];
    if (step.op === "replace") newContents.push(getContent(change, step.after));
    for (const content of newContents) {
      if (content.sha256 === undefined) await streamContent(content, slices);
    }
  }
}

/** Loads the rollback contents into memory, for a change that runs without a journal. */
export async function backUpInMemory({ forRollback }: Backups, slices: TimeSlices): Promise<void> {
  if (totalSize(forRollback) > 2 * MAX_CHANGE_BYTES) {
    throw new ToolError("too_large", "This change is too large to make safely without a journal.", {
      hint: "Change fewer files at a time, or ask the user to pass a usable --state-dir.",
    });
  }
  for (const content of forRollback) {
    if (slices.isExpired) await slices.next();
    content.parts = [readContent(content)];
  }
}

function treeContents(change: ChangeSteps, tree: Tree): Content[] {
  return tree.flatMap((node) => (node.kind === "file" ? [getContent(change, node.content)] : []));
}
