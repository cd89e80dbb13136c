import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { accessDenied, isInside } from "../../sandbox/paths.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { type Change, getContent, toChange } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";
import { affectedPaths, type Step, stepPaths, type Tree } from "../journal/record.ts";
import { holdsContent, holdsTree } from "./compare.ts";
import type { Plan } from "./plan.ts";

export interface UndoResult {
  changeId: string;
  /** Every path that the undo changes. */
  restored: string[];
}

/**
 * Plans the reverse of the change `id`. Without an id, the change is the caller's latest one in
 * this server's directories.
 */
export async function planUndo(
  plan: Plan,
  journal: Journal,
  id: string | undefined,
  caller: string | undefined,
): Promise<UndoResult> {
  const change =
    id === undefined
      ? lastChange(journal, plan.sandbox, caller)
      : namedChange(journal, plan.sandbox, id, caller);
  plan.undoes = change.id;
  for (const step of change.steps.toReversed()) await planReverse(plan, change, step);
  return { changeId: change.id, restored: [...new Set(stepPaths(change.steps))] };
}

function lastChange(journal: Journal, sandbox: Sandbox, caller: string | undefined): Change {
  // Skipping a change that cannot be undone would undo another change than the caller expects.
  let refusal: ToolError | undefined;
  for (const entry of journal.finished()) {
    const record = journal.read(entry);
    if (typeof record === "object") {
      if (record.caller !== caller || !mayChangeAll(sandbox, record.steps)) continue;
      if (record.undoable && refusal) {
        const hint = `Nothing was undone. To undo the change before it, pass changeId: "${entry.id}".`;
        throw new ToolError(refusal.code, refusal.message, { hint });
      }
      if (record.undoable) return toChange(entry.id, entry.folder, record);
    }
    // An entry that is gone was undone by another server a moment ago.
    else if (!existsSync(entry.folder)) continue;
    refusal ??= notUndoable(journal, entry.id, record);
  }
  if (refusal) throw refusal;
  throw new ToolError(
    "not_found",
    "There is no change to undo in the directories that this server may write to.",
    { hint: "Tell the user. A change leaves the journal when it is undone or grows old." },
  );
}

function namedChange(
  journal: Journal,
  sandbox: Sandbox,
  id: string,
  caller: string | undefined,
): Change {
  const entry = journal.finished().find((each) => each.id === id);
  if (!entry) {
    throw new ToolError(
      "not_found",
      `The journal has no change "${id}". It may be undone already, or too old.`,
      { hint: "Pass the changeId of a result, or none for the last change." },
    );
  }
  const record = journal.read(entry);
  if (typeof record === "string") throw notUndoable(journal, id, record);
  if (record.caller !== caller) {
    throw accessDenied(`change ${id} was made by another caller`, "Only they can undo it.");
  }
  if (!mayChangeAll(sandbox, record.steps)) {
    throw accessDenied(
      `change ${id} touches paths that this server may not write to`,
      "Undo it with the server that made it.",
    );
  }
  if (!record.undoable) throw notUndoable(journal, id, record);
  return toChange(id, entry.folder, record);
}

async function planReverse(plan: Plan, change: Change, step: Step): Promise<void> {
  const { overlay } = plan;
  const { path } = step;
  const changedSince = (changedPath: string): ToolError =>
    new ToolError(
      "conflict",
      `${changedPath} has changed since change ${change.id}, so nothing was undone.`,
      {
        hint: "Undo the later changes first. If another program made them, ask the user what to keep.",
      },
    );
  for (const each of stepPaths([step])) {
    if (!isRealFolder(plan, dirname(each))) throw changedSince(dirname(each));
  }

  switch (step.op) {
    case "replace":
      if (!(await holdsContent(plan, path, getContent(change, step.after)))) {
        throw changedSince(path);
      }
      plan.replace(path, getContent(change, step.before));
      return;
    case "create":
      if (!(await holdsTree(plan, path, step.tree, change))) throw changedSince(path);
      await plan.remove(path);
      return;
    case "remove":
      if (overlay.get(path)) throw changedSince(path);
      plan.create(path, await restoredTree(plan, change, path, step.tree));
      return;
    case "move":
      if (overlay.get(path)) throw changedSince(path);
      if (!overlay.get(step.to)) throw changedSince(step.to);
      await plan.move(step.to, path);
      return;
  }
}

/**
 * Converts a tree from the journal into a tree of `plan`. A file gets its hard link back only if
 * the other name still has the same content.
 */
async function restoredTree(plan: Plan, change: Change, root: string, stored: Tree): Promise<Tree> {
  const tree: Tree = [];
  for (const node of stored) {
    if (node.kind !== "file") {
      tree.push(node);
      continue;
    }
    const content = getContent(change, node.content);
    const twin = node.twin === undefined ? undefined : resolve(root, node.twin);
    const canRelink =
      twin !== undefined &&
      (isInside(twin, root) ||
        (plan.sandbox.mayChange(twin) &&
          isRealFolder(plan, dirname(twin)) &&
          (await holdsContent(plan, twin, content))));
    tree.push({ ...node, content: plan.add(content), twin: canRelink ? node.twin : undefined });
  }
  return tree;
}

/** Whether `path` is a folder and no part of the path is a link. A link could lead anywhere. */
function isRealFolder(plan: Plan, path: string): boolean {
  return (
    (dirname(path) === path || isRealFolder(plan, dirname(path))) &&
    plan.overlay.get(path)?.kind === "directory"
  );
}

export function mayChangeAll(sandbox: Sandbox, steps: Step[]): boolean {
  return affectedPaths(steps).every((path) => sandbox.mayChange(path));
}

export function notUndoable(
  journal: Journal,
  id: string,
  record: ReturnType<Journal["read"]>,
): ToolError {
  if (record === "foreign") {
    return new ToolError(
      "unsupported",
      `Change ${id} was stored by another version of this server.`,
      {
        hint: "Undo it with that version.",
      },
    );
  }
  const hint = "Tell the user that it cannot be undone.";
  if (record === "unreadable") {
    const message = `The journal's record of change ${id} is damaged, so it cannot be undone.`;
    return new ToolError("not_found", message, { hint });
  }
  if (!journal.holds(id)) {
    const message = `Change ${id} was made while the journal could not be written, so it cannot be undone.`;
    return new ToolError("not_found", message, { hint });
  }
  return new ToolError("too_large", "That change was too large to keep, so it cannot be undone.", {
    hint,
  });
}
