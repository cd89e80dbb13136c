import { dirname, resolve } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { type Change, changeOf, contentIn } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";
import { pathsOf, reachOf, readRecord, type Step, type Tree } from "../journal/record.ts";
import { accessDenied, isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { holdsContent, holdsTree } from "./compare.ts";
import type { Plan } from "./plan.ts";

export interface Undone {
  changeId: string;
  /** Every path that the undo alters. */
  restored: string[];
}

/** Plans the reverse of a change, which is the caller's last in this server's directories by default. */
export async function planUndo(
  plan: Plan,
  journal: Journal,
  id: string | undefined,
  caller: string | undefined,
): Promise<Undone> {
  const change =
    id === undefined
      ? lastChange(journal, plan.sandbox, caller)
      : namedChange(journal, plan.sandbox, id, caller);
  plan.undoes = change.id;
  for (const step of change.steps.toReversed()) await reverse(plan, change, step);
  return { changeId: change.id, restored: [...new Set(pathsOf(change.steps))] };
}

function lastChange(journal: Journal, sandbox: Sandbox, caller: string | undefined): Change {
  let lost: string | undefined;
  for (const { id, folder } of journal.finished()) {
    const record = readRecord(folder);
    if (
      typeof record === "string" ||
      record.caller !== caller ||
      !isWithin(sandbox, record.steps)
    ) {
      continue;
    }
    if (!record.undoable) lost ??= id;
    // Passing over it in silence would undo something other than what the caller has in mind.
    else if (lost) throw notKept(`To undo the change before it, pass changeId: "${id}".`);
    else return changeOf(id, folder, record);
  }
  if (lost) throw notKept();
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
  const record = entry ? readRecord(entry.folder) : "unreadable";
  if (!entry || record === "unreadable") {
    throw new ToolError(
      "not_found",
      `The journal has no change "${id}". It may be undone already, or too old.`,
      { hint: "Pass the changeId of a result, or none for the last change." },
    );
  }
  if (record === "foreign") {
    throw new ToolError(
      "unsupported",
      `Change ${id} was stored by another version of this server.`,
      { hint: "Undo it with that version." },
    );
  }
  if (record.caller !== caller) {
    throw accessDenied(`change ${id} was made by another caller`, "Only they can undo it.");
  }
  if (!isWithin(sandbox, record.steps)) {
    throw accessDenied(
      `change ${id} touches paths that this server may not write to`,
      "Undo it with the server that made it.",
    );
  }
  if (!record.undoable) throw notKept();
  return changeOf(id, entry.folder, record);
}

async function reverse(plan: Plan, change: Change, step: Step): Promise<void> {
  const { draft } = plan;
  const { path } = step;
  const laterWork = (where: string): ToolError =>
    new ToolError(
      "conflict",
      `${where} has changed since change ${change.id}, so nothing was undone.`,
      {
        hint: "Undo the later changes first. If another program made them, ask the user what to keep.",
      },
    );
  for (const each of pathsOf([step])) {
    if (!isFolder(plan, dirname(each))) throw laterWork(dirname(each));
  }

  switch (step.op) {
    case "replace":
      if (!(await holdsContent(plan, path, contentIn(change, step.after)))) throw laterWork(path);
      plan.replace(path, contentIn(change, step.before));
      return;
    case "create":
      if (!(await holdsTree(plan, path, step.tree, change))) throw laterWork(path);
      await plan.remove(path);
      return;
    case "remove":
      if (draft.get(path)) throw laterWork(path);
      plan.create(path, await revived(plan, change, path, step.tree));
      return;
    case "move":
      if (draft.get(path)) throw laterWork(path);
      if (!draft.get(step.to)) throw laterWork(step.to);
      await plan.move(step.to, path);
      return;
  }
}

/** A stored tree in the terms of `plan`. A file rejoins a hard link only if that is still alike. */
async function revived(plan: Plan, change: Change, top: string, stored: Tree): Promise<Tree> {
  const tree: Tree = [];
  for (const node of stored) {
    if (node.kind !== "file") {
      tree.push(node);
      continue;
    }
    const content = contentIn(change, node.content);
    const twin = node.twin === undefined ? undefined : resolve(top, node.twin);
    const rejoins =
      twin !== undefined &&
      (isInside(twin, top) ||
        (plan.sandbox.mayChange(twin) &&
          isFolder(plan, dirname(twin)) &&
          (await holdsContent(plan, twin, content))));
    tree.push({ ...node, content: plan.add(content), twin: rejoins ? node.twin : undefined });
  }
  return tree;
}

/** Whether `path` is a folder with no link on the way, which could lead anywhere. */
function isFolder(plan: Plan, path: string): boolean {
  return (
    (dirname(path) === path || isFolder(plan, dirname(path))) &&
    plan.draft.get(path)?.kind === "directory"
  );
}

function isWithin(sandbox: Sandbox, steps: Step[]): boolean {
  return reachOf(steps).every((path) => sandbox.mayChange(path));
}

function notKept(hint = "Tell the user that it cannot be undone."): ToolError {
  return new ToolError("too_large", "That change was too large to keep, so it cannot be undone.", {
    hint,
  });
}
